package main

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

func filling(color string) string {
	return "uniform float level;\nvoid mainImage(out vec4 c, in vec2 at) {\nc = vec4(" + color + ", 1);\n}"
}

func wantPixel(t *testing.T, picture image.Image, x, y int, want uint32) {
	t.Helper()
	r, g, b, _ := picture.At(x, y).RGBA()
	if got := r>>8<<16 | g>>8<<8 | b>>8; got != want {
		t.Errorf("the pixel at %d, %d is %06x, want %06x", x, y, got, want)
	}
}

var smallPicture = []string{"--size", "64x48", "--no-overlay", "--screenshot", "$png"}

func TestShaderMessages(t *testing.T) {
	t.Parallel()
	world := files{
		"a.glsl": filling("level, texture(iChannel1, vec2(.5)).g, iFrame == 9 && abs(iTime - 10. / 60.) < 1e-4"), "bad.glsl": filling("1, oops, 0"),
		"world.zstar": `fx.uniform 1 level [0.2]
fx.shader a.glsl 1
fx.channel 1 1 4
look.pixels 4 1 1 b"AGYA"
cp shader 1 2
fx.uniform 1 level [1]
fx.shader bad.glsl 2
fx.uniform 2 lever [1]
fx.uniform 2 level [1 2]
fx.screen [2]
next`,
	}
	r := zstartest.World(t, world, append(smallPicture, "--frames", "9")...)
	r.WantErrors(`bad.glsl:3: "oops" is not declared`, `no uniform "lever"; it has [level]`, "takes 1 values, not 2")
	wantPixel(t, r.Picture, 30, 20, 0x3366ff)
	r.Want("shaders/2", `{"channels":{"1":4},"loaded":true,"uniforms":{"level":[0.2]},"uses":["screen"]}`)

	r = zstartest.World(t, world, append(smallPicture, "--no-code")...)
	wantPixel(t, r.Picture, 30, 20, 0x14171f)
	r.Want("shaders/1/loaded", "false")
}

func TestFeedbackRunsInEveryHeadlessFrame(t *testing.T) {
	t.Parallel()
	r := zstartest.World(t, files{
		"add.glsl": filling("texelFetch(iChannel0, ivec2(at), 0).rgb + vec3(1. / 255., 0, 0)"), "show.glsl": filling("texture(iChannel1, vec2(.5)).rgb"),
		"world.zstar": "fx.shader add.glsl 1\nfx.shader show.glsl 2\nfx.paint 7 1 4 4\nfx.channel 1 0 7\nfx.channel 2 1 7\nfx.screen [2]\nnext",
	}, append(smallPicture, "--frames", "31")...)
	r.WantErrors()
	wantPixel(t, r.Picture, 30, 20, 0x200000)
}

func TestAnEndlessShaderIsTurnedOffAndNamed(t *testing.T) {
	t.Parallel()
	dir := zstartest.Folder(t, files{"a.glsl": "void mainImage(out vec4 c, in vec2 at) { while (at.x > 0.) c += sin(c + at.x); }"})
	r := zstartest.Headless(t, dir, "a.glsl", "--screenshot", "$png").Wait()
	r.WantErrors("shader 1 (a.glsl) is turned off")
	wantPixel(t, r.Picture, 300, 200, 0x14171f)
}

func TestASavedShaderReloadsUnlessItFails(t *testing.T) {
	t.Parallel()
	dir := zstartest.Folder(t, files{"a.glsl": filling("1, 0, 0")})
	zstar := zstartest.Command(t, dir, append(smallPicture, "a.glsl", "--trace", "--record", "film")...)
	zstar.Env = append(zstar.Env, zstartest.Display(t))
	zstar.Start().Await("client.loaded")
	zstartest.Write(t, filepath.Join(dir, "a.glsl"), filling("0, 1, 0"))
	zstar.Await("reloaded a.glsl")
	zstartest.Write(t, filepath.Join(dir, "a.glsl"), filling("0, 0"))
	zstar.Await("a.glsl:3: a vec4 cannot be made")
	wantPixel(t, zstar.Interrupt().Picture, 30, 30, 0x00ff00)
	wantPixel(t, zstartest.Headless(t, dir, append(smallPicture, "film")...).Wait().Picture, 30, 30, 0x00ff00)
}

func TestASavedScriptStartsAfreshButKeepsTheViewAndParameters(t *testing.T) {
	zstartest.Need(t, "xdotool")
	const kept = "size := z.param(\"size\", 1.0, 0, 2)\nz.on_key(func(key, down) { if down { z.log(key, size > 1.5, z.read.eye()[0] < 3) } })\n"
	dir := zstartest.Folder(t, files{"a.tengo": kept + `z.param("gone", true); z.object(7, 1, []); z.look.sky(255); z.fx.emitter("e", "fire", []); z.log("ready")`})
	d := &desktop{t: t, display: zstartest.Display(t), zstar: zstartest.Command(t, dir, "--size", "400x300", "--dump", "$dump", "a.tengo")}
	d.zstar.Env = append(d.zstar.Env, d.display)
	d.zstar.Start().Await("ready")
	d.window = d.do("search --sync --onlyvisible --classname zstar")
	at := func(x, y int) string { return fmt.Sprint(" mousemove --window ", d.window, " ", x, " ", y) }
	d.do("windowfocus --sync " + d.window + at(366, 78) + " click 1" + at(50, 250) + " mousedown 1" + at(60, 250) + at(150, 250) + " mouseup 1 sleep 0.5 key a")
	d.zstar.Await("a true true")
	zstartest.Write(t, filepath.Join(dir, "a.tengo"), kept)
	d.zstar.Await("reloaded a.tengo")
	d.do("key b")
	d.zstar.Await("b true true")
	r := d.zstar.Interrupt()
	r.WantErrors()
	for path, want := range map[string]string{"objects/7": "", "hud/gone": "", "fx/emitters": "[]", "look/sky/top": "724508"} {
		r.Want(path, want)
	}
}

const colorFilm = "look.sky 0xff0000\nsnd.stream 1\nsnd.write 1 [0.5 0.5]\nnext\nnext\nlook.sky 0x0000ff\nnext\n"

func TestVideoAsGIFAndPictures(t *testing.T) {
	t.Parallel()
	dir := zstartest.Folder(t, files{"world.zstar": colorFilm})
	for _, name := range []string{"a.gif", "b%02d.png", "c.png"} {
		zstartest.Headless(t, dir, "world.zstar", "--size", "33x20", "--no-overlay", "--frames", "57", "--video", name).Wait().WantErrors()
	}
	data, _ := os.ReadFile(filepath.Join(dir, "a.gif"))
	film, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	hundredths := 0
	for _, delay := range film.Delay {
		hundredths += delay
	}
	if len(film.Image) != 30 || hundredths != 100 || film.LoopCount != 0 {
		t.Errorf("%d pictures in %d hundredths of a second, looping %d times", len(film.Image), hundredths, film.LoopCount)
	}
	wantPixel(t, film.Image[0], 5, 5, 0xff0000)
	wantPixel(t, film.Image[1], 5, 5, 0x0000ff)
	for _, pattern := range []string{"b[0-6][0-9].png", "c-000[0-6][0-9].png"} {
		if stills, _ := filepath.Glob(filepath.Join(dir, pattern)); len(stills) != 60 {
			t.Errorf("%d files are like %s", len(stills), pattern)
		}
	}
}

func TestVideoThroughFFmpeg(t *testing.T) {
	t.Parallel()
	zstartest.Need(t, "ffmpeg", "ffprobe")
	dir := zstartest.Folder(t, files{"world.zstar": colorFilm})
	for _, name := range []string{"-a b:c.mp4", "a.webm"} {
		zstartest.Headless(t, dir, "world.zstar", "--size", "33x20", "--frames", "27", "--video="+name).Wait().WantErrors()
		out, err := exec.Command("ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=codec_type,nb_read_frames", "-of", "csv", filepath.Join(dir, name)).Output()
		if err != nil || !strings.Contains(string(out), "video,30") || !strings.Contains(string(out), "audio") {
			t.Errorf("%s: %v: %s", name, err, out)
		}
	}
	without := zstartest.Command(t, dir, "world.zstar", "--headless", "--video", "b.mp4")
	without.Env = append(without.Env, "PATH=")
	if r := without.Start().Wait(); r.Code != 1 || !strings.Contains(r.Stderr, "needs the program ffmpeg") {
		t.Errorf("without ffmpeg: %d, %s", r.Code, r.Stderr)
	}
}

func TestCodeHearsASound(t *testing.T) {
	t.Parallel()
	r := zstartest.World(t, files{"world.zstar": "loadScript a.tengo\nnext", "a.tengo": `math := import("math")
samples := []
for i := 0; i < 8000; i++ { samples = append(samples, 0.5 * math.sin(2 * math.pi * 300 * i / 8000)) }
z.snd.stream(1, 8000)
z.snd.write(1, samples)
z.snd.pitch(1, 2)
z.read.sound(1)
z.after(250, func() {
	s := z.read.sound(1)
	bands := []
	for band in z.read.bands(1, 5) { bands = append(bands, int(band * 100 + 0.5)) }
	z.log(s.playing, int(s.time * 10 + 0.5), int(s.waiting * 10 + 0.5), s.length, int(s.level * 100), bands, z.read.sound(2))
})`}, "--frames", "20")
	r.WantErrors()
	r.WantSaid("true 5 5 1 35 [0, 0, 50, 0, 0] <undefined>")
}
