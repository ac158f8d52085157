//go:build unix

package serve_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

func get(t *testing.T, u *url.URL, name string) (*http.Response, string) {
	t.Helper()
	resp, err := http.Get((&url.URL{Scheme: "http", Host: u.Host, Path: "/" + name}).String())
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return resp, string(body)
}

func wantStatus(t *testing.T, u *url.URL, status int, names ...string) {
	t.Helper()
	for _, name := range names {
		if resp, _ := get(t, u, name); resp.StatusCode != status {
			t.Errorf("%s: got %d, want %d", name, resp.StatusCode, status)
		}
	}
}

// print has the parrot print lines, and waits until the server has passed them on.
func (p *player) print(lines ...string) {
	p.t.Helper()
	for _, line := range append(lines, "printed") {
		p.say(fmt.Sprintf("say %q", line))
	}
	for p.lines.Scan() {
		if p.lines.Text() == "printed" {
			return
		}
	}
	p.t.Fatal("the stream ended: ", p.lines.Err())
}

// unquotingParrot prints the string of each "say", which may have quotes and backslashes in it.
const unquotingParrot = `while read -r line; do
	case $line in *' say '*) line=${line#* say \"}; printf '%s\n' "${line%\"}" | sed 's/\\\(.\)/\1/g' ;; esac
done`

func folderOf(t *testing.T, names ...string) string {
	files := map[string]string{}
	for _, name := range names {
		files[name] = name
	}
	return zstartest.Folder(t, files)
}

func TestOnlyWhatMessagesNameIsServed(t *testing.T) {
	public := []string{
		"mesh", "vrml", "texture", "sound", "plugin", "jar", "script", "link", "contact", "pinned", "a b", "100%", "d/slashed", "7",
		"d/query", "rooted", "own", "local", "proxied", "d/based", "d/e/deeper", "f/kept", "g/mine", "theirs", "lib.tengo", "lib2.tengo",
	}
	private := []string{
		"config.toml", "server.py", "said", "said.tengo", "comment.tengo", "math.tengo", "elsewhere", "port", "socket", "cdn",
		"based", "mine", "kept", "g/theirs", "value", "d/other", ".env",
	}
	_, u := start(t, folderOf(t, append(public, private...)...), "--host", "proxy.example", "--", "sh", "-c", unquotingParrot)
	ann := join(t, u)
	wantStatus(t, u, 404, "mesh")
	ann.print(
		"objectDef mesh 1", "@init meshVRML vrml 1", "@1 textureSet texture 1", "sndload sound 1 1", "loadPlugin plugin p", "loadJar jar p",
		"loadScript script", "primary link", "contact contact", "textureSet pinned#sha256="+strings.Repeat("0", 64)+" 1",
		"textureSet a%20b 1", "textureSet 100% 1", `textureSet d\slashed 1`, "textureSet 7 1", "textureSet x/../d/query?v=2 1", "textureSet .env 1",
		"textureSet http://"+u.Host+"/own 1", "textureSet //localhost:"+u.Port()+"/local 1", "textureSet https://Proxy.example/proxied 1",
		"textureSet http://other.example:"+u.Port()+"/elsewhere 1", "textureSet http://127.0.0.1:1/port 1", "primary zstar://"+u.Host+"/socket",
		`chatMSG said`, `chatMSG "x\nobjectDef said 1"`, `hud.text said "import(\"said\")"`, "custom said", "config url=value",
		`tclcmd "z.chatMSG(\"import(\\\"said\\\")\"); import(\"math\"); import( \"./lib\") // import(\"comment\")"`,
		"loadScript data:,import(%22lib2%22)",
		"config base=d/", "textureSet based 1", "textureSet /rooted 1", "config base=e/x", "textureSet deeper 1",
		"config base=https://cdn.example/", "textureSet cdn 1", "textureSet /cdn 1",
		"@init config base=/f/", "@init textureSet kept 1", "@forget",
	)
	bob := join(t, u)
	bob.print("@1 config base=/g/", "@1 textureSet mine 1", "@2 textureSet theirs 1")
	wantStatus(t, u, 200, public...)
	wantStatus(t, u, 404, private...)
}

func TestWhatNamedFilesReferToIsServed(t *testing.T) {
	var picture, packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, err := io.WriteString(zipper, "#VRML V2.0 utf8\nEXTERNPROTO P [] \"proto.wrl\"\nP {}\nInline { url \"in/line.wrl\" }")
	if err = errors.Join(err, zipper.Close(), png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1)))); err != nil {
		t.Fatal(err)
	}
	dir := zstartest.Folder(t, map[string]string{
		"first.zstar":     "objectDef m/a.obj 1\nobjectDef m/b.gltf 2\nmeshVRML m/c.wrz 3\nloadScript s/main.tengo\nprimary cave\nnext\n",
		"m/a.obj":         "mtllib mats/my a.mtl\nusemtl x\nvt 0 0\nv 0 0 0\nv 2 0 0\nv 0 2 0\nf 1/1 2/1 3/1\n",
		"m/mats/my a.mtl": "newmtl x\nmap_Kd C:\\art\\a.png\n",
		"m/b.gltf": `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
			"meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]}],
			"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},{"bufferView":0,"componentType":5126,"count":3,"type":"VEC2"}],
			"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":"b%201.bin","byteLength":36}],
			"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],"textures":[{"source":0}],"images":[{"uri":"../b.png"}]}`,
		"m/b 1.bin": strings.Repeat("\x00", 36), "m/c.wrz": packed.String(),
		"m/proto.wrl":   "#VRML V2.0 utf8\nPROTO P [] { Shape { geometry Box {} } }",
		"m/in/line.wrl": "#VRML V2.0 utf8\nShape { appearance Appearance { texture ImageTexture { url \"c.png\" } } geometry Box {} }",
		"m/mats/a.png":  picture.String(), "b.png": picture.String(), "m/in/c.png": picture.String(),
		"s/main.tengo": `z.chatMSG(import("lib/one"))`, "s/lib/one.tengo": `export import("../two.tengo")`, "s/two.tengo": `export "imported"`,
		"cave/world.zstar": "config base=deep/\nobjectDef d.obj 4\nnext\n", "cave/deep/d.obj": triangle,
		"m/private.png": picture.String(), "s/private.tengo": "", "cave/d.obj": triangle,
	})
	server, u := start(t, dir, "--", "sh", "-c", "sed 's/^/@init /' first.zstar; cat >/dev/null")
	result := zstartest.Headless(t, t.TempDir(), u.String()).Wait()
	result.WantErrors()
	result.WantSaid("imported")
	result.Want("meshes/3/triangles", "24")
	result.Want("meshes/4/area", "2")
	if warnings := result.Lines("warning"); len(warnings) > 0 || strings.Contains(server.Output(), "refused") {
		t.Errorf("the client warned %q, and the server said:\n%s", warnings, server.Output())
	}
	wantStatus(t, u, 200, "m/mats/a.png", "b.png", "m/in/c.png")
	wantStatus(t, u, 404, "first.zstar", "m/private.png", "s/private.tengo", "cave/d.obj")
}

func TestAFileMayChangeAfterItIsNamed(t *testing.T) {
	dir := folderOf(t, "one.png", "two.png", "three.png")
	_, u := start(t, dir, "--", "sh", "-c", parrot)
	join(t, u).print("objectDef late.obj 1")
	wantStatus(t, u, 404, "late.obj", "one.png")
	zstartest.Write(t, filepath.Join(dir, "late.obj"), "mtllib late.mtl\nusemtl x\nvt 0 0\nv 0 0 0\nv 2 0 0\nv 0 2 0\nf 1/1 2/1 3/1\n")
	wantStatus(t, u, 404, "one.png")
	for _, name := range []string{"one.png", "three.png"} {
		zstartest.Write(t, filepath.Join(dir, "late.mtl"), "newmtl x\nmap_Kd "+name)
		wantStatus(t, u, 200, name, "late.mtl", "late.obj") // a client may have those two in its cache
	}
	wantStatus(t, u, 404, "two.png")
}

func TestFilesFlagPublishesAFolder(t *testing.T) {
	dir := folderOf(t, "w/art/a.png", "w/art/b/c.png", "w/art/.env", "w/artless", "w/key.pem", "far/d.png")
	if err := os.Symlink("../key.pem", filepath.Join(dir, "w/art/link")); err != nil {
		t.Fatal(err)
	}
	server, u := start(t, filepath.Join(dir, "w"), "--files", "art/", "--files", "../far", "--", "cat")
	wantStatus(t, u, 200, "art/a.png", "art/b/c.png", "a.png", "d.png")
	wantStatus(t, u, 404, "art/.env", "artless", "key.pem", "art/link", "link", "art/", "../far/d.png")
	server.Await(`far" is public`)
}

func TestARefusalIsLoggedAndLooksLikeAMissingFile(t *testing.T) {
	names := []string{"config.toml", "art/\x1b[2J\u009b\u202e.png"}
	for i := range 50 {
		names = append(names, fmt.Sprint("many/", i))
	}
	server, u := start(t, folderOf(t, append(names, "cave/world.zstar")...), "--", "cat")
	missing, wantBody := get(t, u, "absent")
	missing.Header.Del("Date")
	for _, name := range append(append([]string{"config.toml"}, names...), "cave") {
		resp, body := get(t, u, name)
		if resp.Header.Del("Date"); resp.StatusCode != 404 || body != wantBody || fmt.Sprint(resp.Header) != fmt.Sprint(missing.Header) {
			t.Errorf("%q: got %d %v %q", name, resp.StatusCode, resp.Header, body)
		}
	}
	lines := strings.Split(strings.TrimSpace(server.Interrupt().Stderr), "\n")
	want := []string{
		`zstar: refused "config.toml", which no message names; to publish it, move it to a folder of public files, and add --files DIR`,
		`zstar: refused "art/\x1b[2J\u009b\u202e.png", which no message names; to publish it, add --files "art", which serves that whole folder`,
	}
	if len(lines) != 11 || lines[0] != want[0] || lines[1] != want[1] {
		t.Errorf("the log is %q", lines)
	}
}
