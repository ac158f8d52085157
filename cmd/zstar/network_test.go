package main

import (
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// echoing says what each client does, and answers "tick" with one that may be lost.
const echoing = `echo '@init objectDef cube.obj 1'; echo '@init object 1 1 []'; echo '@init next'
while read n name rest; do
	case $name in
	tick) echo '@unreliable object 1 1 [7 0 0]'; echo "@unreliable @$n systemMSG ticked"; echo '@unreliable next';;
	*) echo "systemMSG $name";;
	esac
done`

func TestAProgramThroughAGatewayOverQUIC(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{
		"cube.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "own.tengo": `z.every(50, func() { z.send_unreliable("tick") })`,
	})
	world := zstartest.Command(t, dir, "serve", "--nats", "embedded://127.0.0.1:0", "--name", "w", "--", "sh", "-c", echoing).Start()
	world.Await("to its gateways")
	nats, _, _ := strings.Cut(world.Output(), "\n")
	gateway := zstartest.Command(t, t.TempDir(), "gateway", "--nats", nats, "--name", "w", "--listen", "127.0.0.1:0", "--tls", "--binary").Start()
	gateway.Await("\n")
	client := zstartest.Headless(t, dir, "--script", "own.tengo", "--lag", "20", "--loss", "5%", strings.TrimSpace(gateway.Output()))
	for _, text := range []string{"client.identity", "client.loaded", "ticked"} {
		client.Await("system: " + text)
	}
	r := client.Interrupt()
	r.WantErrors()
	r.Want("meshes/1/triangles", "1")
	if pose := r.Get("objects/1/pose"); !strings.HasPrefix(pose, "[7,") {
		t.Errorf("the object is at %s", pose)
	}
}

func TestAnEmbeddedNATSIsNotOpenToAll(t *testing.T) {
	r := zstartest.Run(t, t.TempDir(), "serve", "--nats", "embedded://0.0.0.0:0", "--name", "w", "--", "true")
	if !strings.Contains(r.Stderr, "needs a user and a password") {
		t.Errorf("it says %q", r.Stderr)
	}
}
