package builtin

import (
	"github.com/zstar-go/zstar/plugins/host"
	"github.com/zstar-go/zstar/runtime/client"
)

// reserved are the prefixes of the standard extensions' messages, present and future.
var reserved = []string{"look.", "hud.", "fx.", "snd.", "client."}

// AddCode registers the host of plugins and scripts, and the messages that load them.
func AddCode(c *client.Client, options host.Options) *host.Host {
	options.Reserved = reserved
	h, word := host.Add(c, options), "sdk=1"
	if options.Start == nil {
		word = "nocode"
	}
	c.Add(client.Module{Words: []string{word}, Handlers: codeHandlers(h)})
	return h
}

func codeHandlers(h *host.Host) []client.Handler {
	plugin := func(c *client.Call) error {
		h.RunPlugin(c, c.Text(0), c.Text(1))
		return nil
	}
	script := func(c *client.Call) error {
		h.RunScript(c, c.Text(0))
		return nil
	}
	line := func(c *client.Call) error { return h.RunLine(c, c.Text(0)) }
	return []client.Handler{
		{Func: plugin, Spec: client.Spec{
			Name: "loadPlugin", Format: "ss", Args: "url name", Flags: client.Waits | client.RunsCode,
			Help: "runs Go source or a [compiled plugin](wasm.md): one file, a zip, or in a local world a folder. The name is that of the package whose `Init` runs, and loading it again replaces the plugin.",
		}},
		{Func: plugin, Spec: client.Spec{
			Name: "loadJar", Format: "ss", Args: "url name", Flags: client.Waits | client.RunsCode,
			Help: "is another name for `loadPlugin`. It does not run Java.",
		}},
		{Func: selfCommitting(script), Spec: client.Spec{
			Name: "loadScript", Format: "s", Args: "url", Flags: client.Waits | client.RunsCode,
			Help: "runs a Tengo script in this server's script scope. If nothing is staged, its changes are committed at once.",
		}},
		{Func: selfCommitting(line), Spec: client.Spec{
			Name: "tclcmd", Format: "s", Args: "line", Flags: client.Waits | client.RunsCode,
			Help: "runs one line of Tengo in that scope, likewise.",
		}},
	}
}

// selfCommitting has a server's message commit its own changes, if nothing else is staged.
func selfCommitting(run func(*client.Call) error) func(*client.Call) error {
	return func(c *client.Call) error {
		if c.FromServer() && c.Batch.Empty() {
			defer c.Commit()
		}
		return run(c)
	}
}
