// Package viewer_test plays the user of viewer.py.
package viewer_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/runtime/ui/input"
)

// session carries lines between the script and a client.
type session struct {
	*builtintest.Rig
	t    *testing.T
	to   io.Writer
	from *bufio.Reader
}

// until plays the script's ticks until a part of the dump is as wanted.
func (s *session) until(path, want string) {
	s.t.Helper()
	for s.Dump(path) != want {
		for _, line := range s.Sent() {
			fmt.Fprintln(s.to, line)
		}
		for line := ""; strings.TrimSpace(line) != "next"; s.Send(line) {
			var err error
			if line, err = s.from.ReadString('\n'); err != nil {
				s.t.Fatalf("the script ended with %s at %s, not %s", path, s.Dump(path), want)
			}
		}
	}
}

func (s *session) click(x, y float32) {
	s.Input(input.Event{Kind: input.Down, Name: input.MouseLeft, X: x, Y: y}, input.Event{Kind: input.Up, Name: input.MouseLeft, X: x, Y: y})
}

func (s *session) clickWidget(name string) {
	s.t.Helper()
	var rect [4]float32
	if err := json.Unmarshal([]byte(s.Dump("hud/"+name+"/rect")), &rect); err != nil {
		s.t.Fatalf("there is no widget %s", name)
	}
	s.click(rect[0]+rect[2]/2, rect[1]+rect[3]/2)
}

func TestViewer(t *testing.T) {
	zstartest.Need(t, "python3")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	script := exec.CommandContext(ctx, "python3", "viewer.py")
	script.Stderr = os.Stderr
	to, _ := script.StdinPipe()
	from, _ := script.StdoutPipe()
	if err := script.Start(); err != nil {
		t.Fatal(err)
	}
	s := &session{builtintest.New(t, builtin.Add), t, to, bufio.NewReader(from)}
	s.until("look/meshes/3/points", "4680")
	var cloud uint64
	s.Client.Do(func() { cloud = s.Client.Scene.Mesh(3).Version })

	var x, y float32
	s.Client.Do(func() {
		forearm, _, _ := s.Client.Scene.Transform(18)
		x, y, _ = s.View.Eye().Project(forearm.Col(3).Vec3(), s.View.Width, s.View.Height)
	})
	s.click(x, y)
	s.until("hud/selected/text", `"Elbow"`)
	s.until("look/objects/18/color", fmt.Sprint(0x35d6ff))
	s.click(790, 100)
	s.until("hud/selected", "")

	s.clickWidget("Elbow")
	s.until("objects/2/pose", "[0,1.5,0,0,0,0]")
	s.clickWidget("reset")
	s.until("objects/2/pose", "[0,1.5,0,0,-92,0]")
	s.Want("hud/Elbow/value", "-92")
	s.clickWidget("cloud")
	s.until("look/objects/102/visible", "false")

	s.Client.Do(func() {
		if s.Client.Scene.Mesh(3).Version == cloud {
			t.Error("the point cloud is not live")
		}
	})
	s.WantErrors()
	fmt.Fprintln(to, "bye")
	to.Close()
	_, _ = io.Copy(io.Discard, from)
	if err := script.Wait(); err != nil {
		t.Errorf("after bye: %v", err)
	}
}
