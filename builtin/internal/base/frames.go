package base

import (
	"time"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/wire"
)

var frameHandlers = []client.Handler{
	{Func: next, Spec: client.Spec{
		Name: "next", Format: "#", Flags: client.ServerOnly | client.Waits,
		Help: "commits this server's staged changes, for the next frame to show.",
	}},
	{Func: hold, Spec: client.Spec{
		Name: "hold", Format: "#", Flags: client.ServerOnly,
		Help: "stops the drawing of the world, and frame hooks, until this server's next `next`, or for 10 s. From a contact it stops only that server's hooks.",
	}},
	{Func: reset, Spec: client.Spec{
		Name: "client.reset", Format: "#", Flags: client.Staged,
		Help: "empties every ID space, and resets the camera, the fog and the sky.",
	}},
	{Func: sync, Spec: client.Spec{
		Name: "client.sync", Format: "i", Args: "token", Flags: client.ServerOnly | client.Waits,
		Help: "asks for `client.synced` with the same token, once earlier messages are handled, their loads are done and what is committed is drawn. It commits nothing.",
	}},
	{Func: wait, Spec: client.Spec{
		Name: "client.wait", Format: "f", Args: "seconds", Flags: client.ServerOnly | client.Waits,
		Help: "pauses a world that is a file, whose `next` from then on takes no time of its own. A live server ignores it, and in a headless run it only orders the messages of several files.",
	}},
	{Func: replay, Spec: client.Spec{
		Name: "client.replay", Format: "is", Args: "version server", Flags: client.ServerOnly | client.Waits,
		Help: "starts a file that `--record` wrote. Its URLs then name the copies in its folder.",
	}},
	{Func: binary, Spec: client.Spec{
		Name: wire.Binary, Format: "#", Flags: client.ServerOnly | client.Waits,
		Help: "switches the rest of the server's stream to the binary encoding. The client answers with the same message, and then switches too.",
	}},
}

func next(c *client.Call) error {
	c.Next()
	return nil
}

func hold(c *client.Call) error {
	c.Server.Hold()
	return nil
}

func reset(c *client.Call) error { return c.StageOp(c.Client.ResetOp()) }

var syncedNotice = &client.Spec{Name: "client.synced", Format: "i", Args: "number", Help: "answers `client.sync`."}

func sync(c *client.Call) error {
	c.Server.Sync(syncedNotice.New(c.Int(0)))
	return nil
}

func wait(c *client.Call) error {
	const day = 24 * 60 * 60
	_, err := arg.Number(c, 0, "the time", 0, day)
	if err == nil {
		c.Server.Wait(time.Duration(c.Float(0) * float64(time.Second)))
	}
	return err
}

func replay(c *client.Call) error {
	return c.Replay(c.Int(0), c.Text(1))
}

// binary only has to answer: the reader and the encoder switch by themselves.
func binary(c *client.Call) error {
	c.Server.Send(c.Message)
	return nil
}
