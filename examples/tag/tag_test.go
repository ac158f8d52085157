// Package tag_test plays tag.py, under zstar serve.
package tag_test

import (
	"fmt"
	"math"
	"net"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/wire"
)

func TestChase(t *testing.T) {
	zstartest.Need(t, "python3")
	server := zstartest.Command(t, ".", "serve", "--listen", "127.0.0.1:0", "--", "python3", "tag.py").Start()
	server.Await("zstar://")
	u, _ := url.Parse(strings.TrimSpace(server.Output()))

	// Player 1 is the real client, and stands still. Player 2 is the test, and is it.
	client := zstartest.Headless(t, t.TempDir(), u.String())
	client.Await("You are player 1")
	conn, err := net.Dial("tcp", u.Host)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(zstartest.Patience))
	fmt.Fprintln(conn, "hello zstar/1")

	places := map[int]sdk.Vec3{}
	for reader, caught := wire.NewReader(conn), false; !caught; {
		m, err := reader.Read()
		if err != nil {
			t.Fatalf("%v\n%s", err, server.Output())
		}
		switch m.Name() {
		case "object":
			places[m.Int(0)] = sdk.VecOf(m.Floats(2))
		case "next":
			way := places[101].Sub(places[102]).Unit().Scale(100)
			fmt.Fprintf(conn, "control 0 %v\ncontrol 1 %v\n", math.Round(way.X), math.Round(-way.Z))
		case "hud.label":
			_, playing := places[102] // until then, player 1 was it for being alone
			caught = playing && m.Text(2) == "1 is it!"
		}
	}
	if gap := places[101].Sub(places[102]).Len(); gap > 1.01 {
		t.Errorf("tagged from %v away", gap)
	}
	const taunt = `got "you" 0`
	fmt.Fprintln(conn, wire.Must("chatMSG", taunt, 0))
	client.Await(taunt)

	result := client.Interrupt()
	result.WantErrors()
	result.WantSaid("You are player 1. Run with W, A, S and D.", "Player 2: "+taunt)
	result.Want("hud/title/text", `"Tag"`)
	result.Want("objects/102/mesh", "1")
	conn.Close()
	if stopped := server.Interrupt(); stopped.Code != 0 || stopped.Stderr != "" {
		t.Errorf("the server ended with %d: %s", stopped.Code, stopped.Stderr)
	}
}

func TestItIsShort(t *testing.T) {
	source, err := os.ReadFile("tag.py")
	if lines := strings.Count(string(source), "\n"); err != nil || lines >= 100 {
		t.Errorf("tag.py has %d lines, and its README promises under 100 (%v)", lines, err)
	}
}
