package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	goversion "go/version"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/zstar-go/zstar"
	"github.com/zstar-go/zstar/runtime/disk/safefile"
)

// sdkLink is a module's link to the SDK. It keeps this computer's paths out of go.mod.
// As a dot-file it is left out by go's ./..., by the plugin loader and by zstar serve.
const sdkLink = ".zstar"

// useSDK has the Go module in a folder use this program's SDK, with no need for "go mod tidy".
func useSDK(dir string) error {
	modPath, sumPath, link := filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.sum"), filepath.Join(dir, sdkLink)
	mod, err := requireSDK(modPath)
	if err != nil {
		return err
	}
	sums, err := addSDKSums(sumPath)
	if err != nil {
		return err
	}
	sdk, err := installSDK()
	if err != nil {
		return fmt.Errorf("installing the SDK: %w", err)
	}
	if err := os.Remove(link); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; delete it, unless you have changed that copy of the SDK", err)
	}
	if runtime.GOOS == "windows" { // where a link takes a privilege
		err = os.CopyFS(link, os.DirFS(sdk))
	} else {
		err = os.Symlink(sdk, link)
	}
	return errors.Join(err, safefile.Replace(sumPath, strings.NewReader(sums)), safefile.Replace(modPath, bytes.NewReader(mod)))
}

// requireSDK returns a go.mod file's text with the SDK and all that it requires.
func requireSDK(path string) ([]byte, error) {
	theirs, err := parseModule(os.ReadFile, path)
	if err != nil {
		return nil, err
	}
	sdk, err := parseModule(zstar.Source.ReadFile, "go.mod")
	if err != nil {
		return nil, err
	}
	if theirs.Go == nil || goversion.Compare("go"+theirs.Go.Version, "go"+sdk.Go.Version) < 0 {
		err = theirs.AddGoStmt(sdk.Go.Version)
	}
	name := sdk.Module.Mod.Path
	err = errors.Join(err, theirs.AddRequire(name, "v0.0.0"), theirs.AddReplace(name, "", "./"+sdkLink, ""))
	for _, needed := range sdk.Require {
		i := slices.IndexFunc(theirs.Require, func(r *modfile.Require) bool { return r.Mod.Path == needed.Mod.Path })
		if i < 0 {
			theirs.AddNewRequire(needed.Mod.Path, needed.Mod.Version, true)
		} else if semver.Compare(theirs.Require[i].Mod.Version, needed.Mod.Version) < 0 {
			err = errors.Join(err, theirs.AddRequire(needed.Mod.Path, needed.Mod.Version))
		}
	}
	theirs.SetRequireSeparateIndirect(theirs.Require)
	for _, r := range theirs.Replace {
		if r.Old.Path == name {
			r.Syntax.Before = []modfile.Comment{{Token: "// The SDK is not published. After a clone or an upgrade, run: zstar new sdk ."}}
		}
	}
	theirs.Cleanup()
	return modfile.Format(theirs.Syntax), err
}

func parseModule(read func(string) ([]byte, error), path string) (*modfile.File, error) {
	text, err := read(path)
	if err != nil {
		return nil, err
	}
	return modfile.Parse(path, bytes.TrimPrefix(text, []byte("\ufeff")), nil)
}

// addSDKSums returns a go.sum file's text with the SDK's lines that it lacks.
func addSDKSums(path string) (string, error) {
	theirs, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	ours, err := zstar.Source.ReadFile("go.sum")
	lines := strings.FieldsFunc(string(theirs)+"\n"+string(ours), func(r rune) bool { return r == '\r' || r == '\n' })
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "\n") + "\n", err
}

// installSDK writes the SDK into a folder that is named after its content, so that each
// module keeps the version that it was given. It mends a copy that has been damaged.
func installSDK() (dir string, err error) {
	files, hash := map[string][]byte{}, sha256.New()
	err = fs.WalkDir(zstar.Source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.Name() == "testdata":
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasSuffix(name, "_test.go"):
			files[name], err = zstar.Source.ReadFile(name)
			fmt.Fprintf(hash, "%s %d %s", name, len(files[name]), files[name])
		}
		return err
	})
	data, noHome := dataDir()
	if err := errors.Join(err, noHome); err != nil {
		return "", err
	}
	dir = filepath.Join(data, "zstar", "sdk", fmt.Sprintf("%.6x", hash.Sum(nil)))
	// Update keeps other clients out meanwhile, and writes go.mod last.
	return dir, safefile.Update(filepath.Join(dir, "go.mod"), func() (io.WriterTo, error) {
		for name, want := range files {
			path := filepath.Join(dir, filepath.FromSlash(name))
			if have, err := os.ReadFile(path); name != "go.mod" && (err != nil || !bytes.Equal(have, want)) {
				if err := writeFile(path, want); err != nil {
					return nil, err
				}
			}
		}
		return bytes.NewReader(files["go.mod"]), nil
	})
}

// dataDir returns the folder for data that must outlast the cache, which package os does not know of.
func dataDir() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
