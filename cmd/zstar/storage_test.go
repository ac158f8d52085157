package main

import (
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
	"github.com/zstar-go/zstar/sdk/wire"
)

func TestAWorldRemembersItsVisitor(t *testing.T) {
	dir, env := t.TempDir(), "XDG_CONFIG_HOME="+t.TempDir()
	command := func(args ...string) *zstartest.Process {
		p := zstartest.Command(t, dir, args...)
		p.Env = append(p.Env, env)
		return p.Start()
	}
	// visit returns what the last one stored, and the visitor's key.
	visit := func(s *zstartest.Server, flags ...string) (stored, key string) {
		client := command(append(flags, "--headless", "--strict", s.URL)...)
		c := s.Accept()
		for _, line := range c.Sync(`client.challenge b"YWJj"
tclcmd "z.send(\"had\", string([z.load(\"v\")]))"
tclcmd "z.store(\"v\", [1, 2.0, \"é\", {a: true}, bytes(\"x\"), undefined])"`) {
			switch m, _ := wire.Parse(line); m.Name() {
			case "had":
				stored = m.Text(0)
			case "client.proof":
				key = string(m.Bytes(0))
			}
		}
		c.End()
		client.Wait()
		return stored, key
	}
	const nothing, value = "[<undefined>]", `[[1, 2, "é", {a: true}, x, <undefined>]]`
	one, other := zstartest.Listen(t), zstartest.Listen(t)
	first, key := visit(one, "--record", "recording")
	if again, sameKey := visit(one); first != nothing || again != value || key != sameKey || key == "" {
		t.Errorf("it had %s and then %s, with the keys %x and %x", first, again, key, sameKey)
	}
	for name, v := range map[string]func() (string, string){
		"another port": func() (string, string) { return visit(other) },
		"--private":    func() (string, string) { return visit(one, "--private") },
	} {
		if stored, otherKey := v(); stored != nothing || otherKey == key {
			t.Errorf("%s had %s, with the key %x", name, stored, otherKey)
		}
	}
	command("storage", "forget", one.URL).Wait()
	command("--headless", "recording").Wait()
	list := command("storage")
	if list.Wait(); strings.Count(list.Output(), "\n") != 2 || !strings.Contains(list.Output(), strings.Trim(other.URL[len("zstar://"):], "/")) {
		t.Errorf("the list is:\n%s", list.Output())
	}
}

func TestAProgramReadsAnIdentityThatNoClientCanForge(t *testing.T) {
	dir := zstartest.Folder(t, map[string]string{"forge.tengo": `z.send("client.identity", "mine")`})
	server := zstartest.Command(t, dir, "serve", "--listen", "127.0.0.1:0", "--", "sh", "-c", `while read n name rest; do echo "systemMSG \"read $name ${#rest}\""; done`).Start()
	server.Await("/\n")
	client := zstartest.Headless(t, dir, "--script", "forge.tengo", strings.TrimSpace(server.Output()))
	client.Await("read client.identity 64")
	client.Await("a client cannot use the name client.identity")
	client.Interrupt().WantErrors()
}

func TestAScriptsRaySeesItsOwnChanges(t *testing.T) {
	r := zstartest.World(t, map[string]string{
		"world.zstar": "objectDef std:cube 1\nobject 1 1 []\nnext\nloadScript a.tengo\n",
		"a.tengo": `ray := func() { h := z.ray([0, 0, 5], [0, 0, -2], 10); z.log(h ? [h.object, h.point, h.normal, h.distance] : "none") }
ray(); z.object(2, 1, [0, 0, 2]); ray(); z.look.solid(2, 0); z.rm("obj", 1); ray()`,
	})
	r.WantSaid("[1, [0, 0, 0.5], [0, 0, 1], 4.5]", "[2, [0, 0, 2.5], [0, 0, 1], 2.5]", "none")
}
