package arena

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/examples/arena/internal/sounds"
	actors "github.com/zstar-go/zstar/examples/arena/plugin"
	"github.com/zstar-go/zstar/sdk"
)

// watcher is a plugin of the user's, which says what the client shows, and switches
// the user's lamp on when it first sees another robot.
var watcher = fmt.Sprintf(`package watcher

import (
	"fmt"
	"time"

	"github.com/zstar-go/zstar/sdk"
)

func Init(h *sdk.Host) error {
	said, switched := "", false
	h.Every(time.Second/5, func() {
		robots, lamps := 0, 0
		for _, id := range h.ReadObjects() {
			if id >= 0 {
				break
			}
			if o, _ := h.ReadObject(id); o.Mesh == %d {
				robots++
			} else if o.Mesh == %d && o.Visible {
				lamps++
			}
		}
		if now := fmt.Sprint("robots=", robots, " lamps=", lamps); now != said {
			said = now
			h.Log(now)
		}
		if robots == 2 && !switched {
			switched = true
			h.Send("control", 1, 1)
		}
	})
	return nil
}
`, actors.TorsoMesh, actors.BeamMesh)

func TestTwoClientsSeeEachOther(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{"watcher.go": watcher})
	demo := zstartest.Command(t, dir, "demo", "arena", "0", "--serve").Start()
	demo.Await("/\n")
	join := func(name string) *zstartest.Process {
		return zstartest.Headless(t, dir, "--plugin", "watcher.go", strings.TrimSpace(demo.Output())+"?name="+name)
	}
	ann := join("Ann")
	ann.Await("robots=1 lamps=0")
	bob := join("Bob")
	ann.Await("robots=2 lamps=2")
	bob.Await("robots=2 lamps=2")

	r := bob.Interrupt()
	r.WantErrors()
	if hud := r.Get("hud"); !strings.Contains(hud, `"text":"Ann"`) {
		t.Errorf("Bob sees no robot labelled Ann: %s", hud)
	}
	ann.Await("Bob left")
	ann.Await("robots=1 lamps=1")
	ann.Interrupt().WantErrors()
}

func TestDemoShowsAnIsland(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{"watcher.go": watcher})
	demo := zstartest.Command(t, dir, "demo", "arena", "--serve").Start()
	demo.Await("/\n")
	client := zstartest.Headless(t, dir, strings.TrimSpace(demo.Output()), "--plugin", "watcher.go", "--screenshot", "$png", "--size", "400x300")
	client.Await("robots=6")
	r := client.Interrupt()
	r.WantErrors()
	if grass := zstartest.Colors(r.Picture, func(r, g, b int) bool { return g > r+20 && g > b+20 }); grass < 2000 {
		t.Errorf("%d pixels are green", grass)
	}
}

func TestEverySoundIsHeard(t *testing.T) {
	files := map[string]string{"song.mod": string(sounds.Song())}
	world := "sndload song.mod 0 0\n"
	for c := sounds.Shot; c <= sounds.Clips; c++ {
		files[clipFile(c)] = string(c.WAV())
		world += fmt.Sprintf("sndload %s 1 %d\n", clipFile(c), c)
	}
	const frames, bytesEach = 20, 735 * 4
	for id := range sounds.Clips + 1 {
		world += fmt.Sprintf("sndplay %d\n%ssndstop %[1]d\n", id, strings.Repeat("next\n", frames))
	}
	files["world.zstar"] = world
	path := filepath.Join(t.TempDir(), "mix.wav")
	r := zstartest.World(t, files, "--audio-out", path)
	r.WantErrors()
	// Ten patterns of 64 rows, at 136 beats of four rows a minute.
	if seconds, _ := strconv.ParseFloat(r.Get("sounds/0/seconds"), 64); math.Abs(seconds-10*64/4*60.0/136) > 0.5 {
		t.Errorf("the song lasts %v s", seconds)
	}
	mix, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	samples := sdk.NewReader(mix[len(mix)-int(sounds.Clips+1)*frames*bytesEach:])
	for id := range sounds.Clips + 1 {
		peak := 0
		for range frames * bytesEach / 2 {
			peak = max(peak, samples.Int16())
		}
		if peak < 3000 || peak > 30000 {
			t.Errorf("sound %d peaks at %d", id, peak)
		}
	}
}
