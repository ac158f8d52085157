package toolchain

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	goversion "go/version"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

const (
	sdkModule = "github.com/zstar-go/zstar"
	// seedModule sorts before any other, so Go initialises it before the plugin's packages.
	seedModule = "0.zstar/seed"
)

const mainSource = `package main

import (
	_ %q
	"github.com/zstar-go/zstar/sdk/compiled"
	plugin %q
)

func main() { compiled.Main(compiled.Plugin{Name: %q, Init: plugin.Init, Root: %q}) }
`

// seedSource gives math/rand/v2 the generator that it has in a plugin that runs from source. Only
// a repeatable run has an environment, and the GODEBUG there does the same for math/rand.
const seedSource = `package seed

import (
	"math/rand/v2"
	"unsafe"
)

//go:linkname global math/rand/v2.globalRand
var global *rand.Rand

//go:wasmimport wasi_snapshot_preview1 environ_sizes_get
//go:noescape
func environSizes(count, size unsafe.Pointer) uint32

func init() {
	var count, size uint32
	if environSizes(unsafe.Pointer(&count), unsafe.Pointer(&size)); count > 0 {
		global = rand.New(rand.NewPCG(1, 0))
	}
}
`

// writeModule writes the temporary module, for a package with a name in a folder.
func (b *build) writeModule(sdk fs.FS, name, folder string) error {
	text, err := fs.ReadFile(sdk, "go.mod")
	if err != nil {
		return err
	}
	ours, err := modfile.ParseLax("go.mod", text, nil)
	if err != nil {
		return err
	}
	theirs, err := b.findModule(folder, name, ours.Go.Version)
	if err != nil {
		return err
	}
	below, err := filepath.Rel(b.root, folder)
	if err != nil {
		return err
	}
	own, version := theirs.Module.Mod.Path, ours.Go.Version
	if theirs.Go != nil && goversion.Compare("go"+theirs.Go.Version, "go"+version) > 0 {
		version = theirs.Go.Version
	}
	// Below the plugin's path, it may import the plugin even from a folder called internal.
	imported, mod := path.Join(own, filepath.ToSlash(below)), new(modfile.File)
	b.check(mod.AddModuleStmt(imported+"/zstar.main"), mod.AddGoStmt(version))
	b.inherit(mod, theirs)
	b.useVendored(mod)
	if own != sdkModule {
		b.copySDK(sdk, ours.Go.Version)
		b.use(mod, sdkModule, "", filepath.Join(b.dir, "zstar"))
	}
	b.use(mod, own, "", b.root)
	b.use(mod, seedModule, "", filepath.Dir(b.write("seed/go.mod", modText(seedModule, ours.Go.Version))))
	b.write("seed/seed.go", []byte(seedSource))
	b.write("main.go", fmt.Appendf(nil, mainSource, seedModule, imported, name, own+"@"+lowestVersion(own)+"/"))
	mod.Cleanup()
	b.write("go.mod", modfile.Format(mod.Syntax))
	return b.err
}

func (b *build) check(errs ...error) { b.err = errors.Join(append(errs, b.err)...) }

func modText(path, goVersion string) []byte {
	return fmt.Appendf(nil, "module %s\n\ngo %s\n", modfile.AutoQuote(path), goVersion)
}

// findModule sets the root, and reads its go.mod. A plugin that has none is a module to itself.
func (b *build) findModule(folder, name, goVersion string) (*modfile.File, error) {
	var text []byte
	for dir := folder; text == nil; dir = filepath.Dir(dir) {
		switch found, err := os.ReadFile(filepath.Join(dir, "go.mod")); {
		case err == nil:
			b.root, text = dir, bytes.TrimPrefix(found, byteOrderMark)
		case !errors.Is(err, fs.ErrNotExist):
			return nil, err
		case dir == filepath.Dir(dir) || dir == b.dir:
			if module.CheckImportPath(name) != nil {
				name = "plugin"
			}
			b.root, text = folder, modText("zstar.plugin/"+name, goVersion)
		}
	}
	b.replace(filepath.Join(b.root, "go.mod"), text)
	mod, err := modfile.Parse("go.mod", text, nil)
	if err == nil && mod.Module == nil {
		err = errors.New("go.mod has no module line")
	}
	return mod, err
}

// inherit gives mod the requirements, replacements and sums of the plugin's module.
func (b *build) inherit(mod, theirs *modfile.File) {
	for _, r := range theirs.Require {
		mod.AddNewRequire(r.Mod.Path, r.Mod.Version, false)
	}
	for _, r := range theirs.Replace {
		target := r.New.Path
		if r.New.Version == "" && !filepath.IsAbs(target) {
			target = filepath.Join(b.root, target)
		}
		b.check(mod.AddReplace(r.Old.Path, r.Old.Version, target, r.New.Version))
	}
	sums, _ := os.ReadFile(filepath.Join(b.root, "go.sum")) // go works out any that are missing
	b.write("go.sum", bytes.TrimPrefix(sums, byteOrderMark))
}

// useVendored has mod take from the plugin's vendor folder each module that is there. In
// modules.txt one has a line "# PATH VERSION", perhaps "## explicit; go 1.21", and a line for each package.
func (b *build) useVendored(mod *modfile.File) {
	list, _ := os.ReadFile(filepath.Join(b.root, "vendor", "modules.txt")) // few plugins have one
	var name, version, goVersion string
	for line := range strings.Lines(strings.TrimPrefix(string(list), string(byteOrderMark))) {
		switch words := strings.Fields(line); {
		case len(words) >= 3 && words[0] == "#":
			name, version, goVersion = words[1], words[2], "1.16" // as go build assumes
		case len(words) >= 3 && words[0] == "##" && words[len(words)-2] == "go":
			goVersion = words[len(words)-1]
		case len(words) == 1 && name != "" && name != sdkModule:
			dir := filepath.Join(b.root, "vendor", name)
			b.replace(filepath.Join(dir, "go.mod"), modText(name, goVersion))
			b.use(mod, name, version, dir)
			name = ""
		}
	}
}

// use has mod require a module, and take any version of it from a folder.
func (b *build) use(mod *modfile.File, name, version, dir string) {
	b.check(mod.AddRequire(name, cmp.Or(version, lowestVersion(name))), mod.AddReplace(name, "", dir, ""))
}

// lowestVersion returns the first version that a module's path allows.
func lowestVersion(name string) string {
	_, suffix, _ := module.SplitPathVersion(name)
	return cmp.Or(module.PathMajorPrefix(suffix), "v0") + ".0.0"
}

// copySDK leaves out the requirements of zstar's module. No package for plugins needs one, so
// nothing has to be fetched.
func (b *build) copySDK(sdk fs.FS, goVersion string) {
	b.write("zstar/go.mod", modText(sdkModule, goVersion))
	b.check(fs.WalkDir(sdk, "sdk", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
			var text []byte
			text, err = fs.ReadFile(sdk, name)
			b.write(path.Join("zstar", name), text)
		}
		return err
	}))
}
