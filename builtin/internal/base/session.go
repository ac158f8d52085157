package base

import (
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/console"
)

var sessionHandlers = []client.Handler{
	{Func: say(console.Chat), Spec: client.Spec{
		Name: "chatMSG", Format: "s?i", Args: "text zero",
		Help: "adds a line of chat to the message scroll.",
	}},
	{Func: say(console.System), Spec: client.Spec{
		Name: "systemMSG", Format: "s?i", Args: "text zero",
		Help: "adds a system line to the message scroll.",
	}},
	{Func: func(c *client.Call) error { return c.NoteLink(c.Text(0), c.Link) }, Spec: client.Spec{
		Name: "primary", Format: "s", Args: "url", Flags: client.PrimaryOnly | client.Waits,
		Help: "follows a link: that server gets `hello` and the controls, and this one gets `bye` after its next `next`. The scene and the contacts stay.",
	}},
	{Func: func(c *client.Call) error { return c.NoteLink(c.Text(0), c.Contact) }, Spec: client.Spec{
		Name: "contact", Format: "s", Args: "url", Flags: client.PrimaryOnly | client.Waits,
		Help: "connects to one more server, which gets `olleh` and feeds the same scene.",
	}},
	{Func: decontact, Spec: client.Spec{
		Name: "decontact", Format: "#", Flags: client.PrimaryOnly | client.Waits,
		Help: "says `bye` to every contact.",
	}},
}

func say(kind console.Kind) func(*client.Call) error {
	return func(c *client.Call) error {
		c.Client.Log.Add(kind, c.Text(0))
		return nil
	}
}

func decontact(c *client.Call) error {
	c.Decontact()
	return nil
}
