package host

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/guest"
)

// maxImports bounds the scripts that one call may import.
const maxImports = 256

// imports holds the scripts that are part of one call.
type imports struct {
	loader client.Loader
	// files has each script by the short name that the guest knows it by. A line has the name "" and no file.
	files map[string]*asset.File
	// names has those short names, by the files' own.
	names map[string]string
	// paths lists the local files among them.
	paths []string
	// foreign is true if any of their text must not reach the server.
	foreign bool
}

func newImports(loader client.Loader) *imports {
	return &imports{loader: loader, files: map[string]*asset.File{}, names: map[string]string{}}
}

// add notes a script, and returns a short name for it that no other has.
func (im *imports) add(ref string, file asset.File) string {
	im.foreign = im.foreign || file.Foreign
	if name, ok := im.names[file.Name]; ok {
		return name
	}
	base := ref[:strings.IndexAny(ref+"#", "?#")]
	if base = path.Base(base); asset.IsData(ref) {
		base = "data"
	}
	name := base
	for n := 2; ; n++ {
		if _, taken := im.files[name]; !taken {
			break
		}
		name = fmt.Sprintf("%s(%d)", base, n)
	}
	im.files[name], im.names[file.Name] = &file, name
	if file.Path != "" {
		im.paths = append(im.paths, file.Path)
	}
	return name
}

var linePattern = regexp.MustCompile(`:\d+(:\d+)?\b`)

// anyForeign reports whether a script is a local file or another origin's. im may be nil.
func (im *imports) anyForeign() bool { return im != nil && im.foreign }

// hide keeps an error's text from the server if it may quote such a script.
func (im *imports) hide(err error) error {
	if !im.anyForeign() {
		return err
	}
	where := ""
	if at := linePattern.FindString(err.Error()); at != "" {
		where = " at line " + at[1:]
	}
	return client.Private(err, "the code has an error"+where+"; it is from another origin, so only the user sees the details")
}

// importScript answers a guest's request for a script that another imports.
func (p *process) importScript(f *callFrame, importer, ref string) ([]any, error) {
	im := f.imports
	if im == nil {
		return nil, unexpected(guest.Import)
	}
	from, ok := im.files[importer]
	if !ok {
		return nil, unexpected(guest.Import)
	}
	if len(im.files) > maxImports {
		return nil, fmt.Errorf("more than the limit of %d imports", maxImports)
	}
	var request *client.Request
	if from == nil {
		request = im.loader.ForCode().Request(ref)
	} else {
		request = im.loader.ForCode().RequestFrom(*from, ref)
	}
	file, err := p.host.fetchScript(p.owner, request)
	if err != nil {
		// The guest quotes the cause in its own error.
		im.foreign = im.foreign || client.IsPrivate(err)
		return nil, err
	}
	return []any{im.add(ref, file), file.Data}, nil
}
