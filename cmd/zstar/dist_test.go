//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// outputOf runs a program in the repository's root.
func outputOf(t *testing.T, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Stderr = zstartest.Root(), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return string(out)
}

func TestNoticesAreFresh(t *testing.T) {
	if outputOf(t, "sh", "cmd/zstar/packaging/notices.sh") != fileText(t, zstartest.Root(), "NOTICES") {
		t.Error(`NOTICES does not match the modules that are linked: run "make generate"`)
	}
}

func TestPackages(t *testing.T) {
	dist := filepath.Join(t.TempDir(), "my dist")
	made := outputOf(t, "sh", "cmd/zstar/packaging/dist.sh", zstartest.Binary(t), "v1.2.0-3-gabc", dist)
	tarball, deb, _ := strings.Cut(strings.TrimSpace(made), "\n")

	t.Run("tarball", func(t *testing.T) {
		prefix := t.TempDir()
		outputOf(t, "tar", "-xzf", tarball, "-C", prefix, "--strip-components=1")
		wantInstalled(t, prefix, "site-functions")

		p := zstartest.Command(t, t.TempDir(), "demo", "--headless", "--strict", "--dump", "$dump")
		p.Path, p.Env = filepath.Join(prefix, "bin", "zstar"), append(p.Env, "PATH=", "GOROOT=/absent")
		r := p.Start().Wait()
		r.WantErrors()
		if len(r.Dump.Objects) == 0 || !strings.Contains(r.Get("code"), "ripples") {
			t.Errorf("the demo has %d objects, and the code %s", len(r.Dump.Objects), r.Get("code"))
		}
	})
	t.Run("deb", func(t *testing.T) {
		zstartest.Need(t, "dpkg-shlibdeps")
		root := t.TempDir()
		outputOf(t, "dpkg-deb", "--extract", deb, root)
		wantInstalled(t, filepath.Join(root, "usr"), "vendor-completions")
		control := outputOf(t, "dpkg-deb", "--field", deb, "Version", "Depends")
		for _, want := range []string{"Version: 1.2.0+3+gabc\n", "libc6 (>=", "libsndfile1", "libopenmpt0", "libasound2", "libegl1", "libxcursor1"} {
			if !strings.Contains(control, want) {
				t.Errorf("there is no %q in:\n%s", want, control)
			}
		}
	})
}

func wantInstalled(t *testing.T, prefix, zshFolder string) {
	t.Helper()
	for path, want := range map[string]string{
		"applications/zstar.desktop":            "\nExec=zstar open-link %u\n",
		"icons/hicolor/scalable/apps/zstar.svg": "<svg",
		"bash-completion/completions/zstar":     "__start_zstar",
		"zsh/" + zshFolder + "/_zstar":          "#compdef zstar",
		"fish/vendor_completions.d/zstar.fish":  "complete -c zstar",
		"doc/zstar/LICENSE":                     "The zstar authors",
		"doc/zstar/NOTICES":                     "Bigelow & Holmes",
		"doc/zstar/docs/install.md":             "open-link",
	} {
		if !strings.Contains(fileText(t, prefix, "share", path), want) {
			t.Errorf("%s lacks %q", path, want)
		}
	}
	if info, err := os.Stat(filepath.Join(prefix, "bin", "zstar")); err != nil || info.Mode() != 0o755 {
		t.Errorf("bin/zstar: %v, %v", info, err)
	}
}

func TestALinkIsNeverAFlagAFileOrACommand(t *testing.T) {
	dir := zstartest.Folder(t, files{"world.zstar": "next", "zstar:/world.zstar": "next"})
	link := zstartest.Listen(t).URL
	for _, args := range [][]string{
		{"world.zstar"}, {"zstar:/world.zstar"}, {"file://" + dir + "/world.zstar"}, {""}, {"-"}, {"--"}, {"demo"},
		{"--headless"}, {"--help"}, {"--version"}, {"--dump=out.json"}, {"--", "true"}, {link, "--headless"},
	} {
		r := zstartest.Run(t, dir, append([]string{"open-link"}, args...)...)
		if r.Code != 1 || !strings.Contains(r.Stderr, "zstars:// link") && !strings.Contains(r.Stderr, "one link") {
			t.Errorf("%q: exit code %d, %s", args, r.Code, r.Stderr)
		}
	}
}

func TestALinkOpensItsServerInAWindow(t *testing.T) {
	server := zstartest.Listen(t)
	// The path only looks like a script's.
	p := zstartest.Command(t, t.TempDir(), "open-link", server.URL+"/room.tengo")
	p.Env = append(p.Env, zstartest.Display(t))
	p.Start()
	conn := server.Accept()
	if !strings.Contains(conn.Greeting, "path=/room.tengo") {
		t.Errorf("the greeting is %s", conn.Greeting)
	}
	wantLines(t, conn.Sync("object 1 1 []\nnext"))
	if r := p.Interrupt(); r.Code != 0 {
		t.Errorf("exit code %d, %s", r.Code, r.Stderr)
	}
}
