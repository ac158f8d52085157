//go:build linux

package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// spareMiB is the constant in "twice the counted scene plus a constant".
const spareMiB = 600

// bigPicture takes 64 MiB once decoded, and counts as 80.
func bigPicture(t *testing.T) string {
	var data strings.Builder
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, 4096, 4096))); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

// residentMiB reads VmRSS, or its peak VmHWM.
func residentMiB(t *testing.T, p *zstartest.Process, field string) int {
	_, rest, _ := strings.Cut(fileText(t, fmt.Sprintf("/proc/%d/status", p.Process.Pid)), field+":")
	var kiB int
	if _, err := fmt.Sscan(rest, &kiB); err != nil {
		t.Fatal(err)
	}
	return kiB >> 10
}

// wantPeak waits for a live client to load and draw some lines, and checks its peak memory.
func wantPeak(t *testing.T, p *zstartest.Process, conn *zstartest.Conn, lines string, countedMiB int) (said []string) {
	t.Helper()
	said = conn.Sync(lines + "\nnext")
	peak := residentMiB(t, p, "VmHWM")
	if t.Logf("%d MiB", peak); peak > 2*countedMiB+spareMiB {
		t.Errorf("the peak is %d MiB, for a scene of %d", peak, countedMiB)
	}
	return said
}

func startLive(t *testing.T, settings string, env ...string) (*zstartest.Process, *zstartest.Conn) {
	server := zstartest.Listen(t)
	args := []string{"--size", "200x150", "--settings", "settings.toml", server.URL}
	if len(env) == 0 {
		args = append(args, "--headless")
	}
	p := zstartest.Command(t, zstartest.Folder(t, files{"settings.toml": settings}), args...)
	p.Env = append(p.Env, env...)
	return p.Start(), server.Accept()
}

// serveBytes gives the same content at every path. It may be cached.
func serveBytes(t *testing.T, content []byte) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=600")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestMemoryOfATextureThatIsSetAgainAndAgain(t *testing.T) {
	picture := bigPicture(t)
	t.Run("from a file", func(t *testing.T) {
		c := startCapped(t, files{"big.png": picture})
		c.send("%s", strings.Repeat("textureSet big.png 1\n", 40))
		c.wantRefused(2*80 + spareMiB)
	})
	t.Run("from a server", func(t *testing.T) {
		p, conn := startLive(t, "")
		said := wantPeak(t, p, conn, strings.Repeat(fmt.Sprintf("textureSet %q 1\n", serveBytes(t, []byte(picture))), 40), 80)
		if loaded := strings.Count(strings.Join(said, "\n"), "client.loaded"); loaded != 40 {
			t.Errorf("%d loaded: %q", loaded, said)
		}
	})
}

func TestMemoryOfDownloads(t *testing.T) {
	junk := make([]byte, 100*mib)
	for name, message := range map[string]string{"meshes": "objectDef %q 1\n", "sounds": "sndload %q 1 1\n"} {
		t.Run(name, func(t *testing.T) {
			// Each host has its own share of connections.
			var lines string
			for range 3 {
				lines += strings.Repeat(fmt.Sprintf(message, serveBytes(t, junk)), 4)
			}
			p, conn := startLive(t, "")
			wantPeak(t, p, conn, lines, 200) // a file takes up to twice its size to read and to convert
		})
	}
}

func TestMemoryOfLargeLocalFiles(t *testing.T) {
	c := startCapped(t, files{"big.png": ""})
	if err := os.Truncate(filepath.Join(c.Dir, "big.png"), 100*mib); err != nil {
		t.Fatal(err)
	}
	c.send("%s", numbered("textureSet big.png %d", 1, 16))
	c.wantRefused(spareMiB, "not a PNG")
}

func TestMemoryOfWhatIsDrawn(t *testing.T) {
	const limit = 600
	for name, lines := range map[string]string{
		"copies of a mesh": "meshPTS 1 1999999 [1 1 0]\nmeshTRI 1 1999999 [0 1 1999999]\n" + numbered("cp mesh 1 %d\nobject %[1]d %[1]d []", 1, 20),
		"many textures": "objectDef std:cube 1\n" +
			numbered(fmt.Sprintf("textureSet %q %%d\nobject %%[1]d 1 []\nlook.texture %%[1]d %%[1]d", serveBytes(t, []byte(bigPicture(t)))), 1, 20),
	} {
		t.Run(name, func(t *testing.T) {
			p, conn := startLive(t, fmt.Sprint("limits.scene_mib = ", limit), zstartest.Display(t))
			wantPeak(t, p, conn, lines, limit)
			p.Await("more than the limit of 600 MiB of scene data")

			conn.Sync(numbered("rm mesh %d\nrm tex %[1]d", 1, 20) + "\nnext")
			for start := time.Now(); residentMiB(t, p, "VmRSS") > spareMiB/2; time.Sleep(50 * time.Millisecond) {
				if time.Since(start) > zstartest.Patience/2 {
					t.Fatalf("an empty scene still takes %d MiB", residentMiB(t, p, "VmRSS"))
				}
			}
		})
	}
}

// More of these models than there are decoders or connections wait for memory halfway
// through, while one that has it needs a decoder and a connection.
func TestLoadsThatWaitForMemoryAllFinish(t *testing.T) {
	picture := bigPicture(t) + strings.Repeat("\x00", 40*mib)
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, map[string]string{
			".obj": "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
			".mtl": "newmtl a\nmap_Kd a.png\n", ".png": picture,
		}[filepath.Ext(r.URL.Path)])
	}))
	defer web.Close()
	p, conn := startLive(t, "")
	lines := strings.Repeat(fmt.Sprintf("objectDef \"%[1]s/a.obj\" 1\ntextureSet \"%[1]s/a.png\" 1\n", web.URL), 10)
	said := wantPeak(t, p, conn, lines, 160)
	if loaded := strings.Count(strings.Join(said, "\n"), "client.loaded"); loaded != 20 || strings.Contains(p.Output(), "warning: objectDef") {
		t.Errorf("%d loaded: %q\n%s", loaded, said, p.Output())
	}
}
