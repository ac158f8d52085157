package client_test

import (
	"strings"
	"testing"

	"github.com/zstar-go/zstar/runtime/client"
)

func TestOnlyAWaitingHandlerMayReleaseTheLock(t *testing.T) {
	// The check does not depend on whether the handler happens to have to wait.
	wait := func(c *client.Call) error { c.Client.WaitFor(func() bool { return true }); return nil }
	unlock := func(c *client.Call) error { c.Client.Unlocked(func() {}); return nil }
	r := newRig(t, client.Options{Headless: true}, client.Module{Handlers: []client.Handler{
		{Spec: client.Spec{Name: "declared", Format: "#", Flags: client.Waits}, Func: unlock},
		{Spec: client.Spec{Name: "waits", Format: "#"}, Func: wait},
		{Spec: client.Spec{Name: "unlocks", Format: "#"}, Func: unlock},
	}})
	handle(r.primary, "declared\nwaits\nunlocks")
	got := r.errors()
	if len(got) != 2 || !strings.Contains(got[0], "waits: internal error") || !strings.Contains(got[1], "unlocks: internal error") {
		t.Errorf("errors: %q", got)
	}
}
