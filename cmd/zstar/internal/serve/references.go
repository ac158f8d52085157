package serve

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/d5/tengo/v2/parser"
	"github.com/d5/tengo/v2/stdlib"
	"github.com/d5/tengo/v2/token"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/format"
	"github.com/zstar-go/zstar/sdk/wire"
)

// kind is what a client takes a file for, which decides what the file can refer to.
type kind int

const (
	plainFile kind = iota
	pluginFile
	meshFile
	scriptFile
	linkedWorld
)

type urlArgument struct {
	index int
	kind  kind
}

// urlArguments finds the URLs in the table of messages.
func urlArguments(specs []client.Spec) map[string][]urlArgument {
	found := map[string][]urlArgument{}
	for _, spec := range specs {
		args, k := strings.Fields(spec.Args), meshFile
		switch {
		case spec.Name == "loadScript":
			k = scriptFile
		case spec.Name == "loadPlugin" || spec.Name == "loadJar":
			k = pluginFile
		case spec.Name == "primary" || spec.Name == "contact":
			k = linkedWorld
		case slices.Contains(args, "texture") || slices.Contains(args, "sound") || slices.Contains(args, "shader"):
			k = plainFile
		}
		for i, arg := range args {
			if strings.HasSuffix(strings.ToLower(arg), "url") {
				found[spec.Name] = append(found[spec.Name], urlArgument{i, k})
			}
		}
	}
	return found
}

// source is a public file that can refer to others, or a data: URL that can.
type source struct {
	kind kind
	// name is a file's name. A data: URL has none, but has the base that it came with.
	name, data, base string
}

// follow publishes what a message names for a client with a base, and returns the
// client's base after that message.
func (p *Public) follow(base string, m wire.Message) string {
	switch m.Name() {
	case "config":
		if ref, ok := strings.CutPrefix(m.Text(0), "base="); ok {
			return p.site.rebase(base, ref)
		}
	case "tclcmd":
		p.scanScript(base, m.Bytes(0))
	}
	for _, arg := range p.urlArguments[m.Name()] {
		p.publish(arg.kind, base, m.Text(arg.index))
	}
	return base
}

// follows reports whether follow does anything with the messages that have a name.
func (p *Public) follows(name string) bool {
	return name == "config" || name == "tclcmd" || p.urlArguments[name] != nil
}

// publish makes public the file that ref names, if it is one of this server's.
func (p *Public) publish(k kind, base, ref string) {
	if asset.IsData(ref) {
		// Scanned now, it need be kept only if it refers to a file.
		if k != plainFile && k != pluginFile {
			p.rescan(source{kind: k, data: ref, base: base})
		}
		return
	}
	name, ok := p.site.file(base, ref)
	if !ok {
		return
	}
	switch p.add(name); k {
	case plainFile:
	case pluginFile:
		p.add(pluginKey(name))
	case linkedWorld:
		inFolder := path.Join(name, worldFile)
		p.add(inFolder)
		p.addSource(source{kind: k, name: inFolder})
		fallthrough
	default:
		p.addSource(source{kind: k, name: name})
	}
}

// scan publishes what a source refers to, and returns the files that it read for that.
func (p *Public) scan(s source) (read stamps) {
	read = stamps{}
	r := &reading{public: p, read: read}
	defer func() {
		if cause := recover(); cause != nil { // a player's upload must not end the server
			p.log.Printf("the references in %.200q cannot be read: %v", s.name, cause)
		}
	}()
	base, ref := s.base, s.data
	if ref == "" {
		base = p.site.url(s.name)
		ref = base
	}
	if s.kind == linkedWorld && s.data == "" {
		read.add(p.files, s.name)
		if file, err := p.files.Open(s.name); err == nil { // a world may be of any size
			defer file.Close()
			p.scanWorld(base, file)
		}
		return read
	}
	file, base, err := r.open(base, ref)
	switch {
	case err != nil:
	case s.kind == scriptFile:
		p.scanScript(base, file.Data)
	case s.kind == linkedWorld:
		p.scanWorld(base, bytes.NewReader(file.Data))
	default:
		// The client's own reader asks for just the files that the client will. A
		// fault in the file is for the client to report.
		_, _, _ = format.Mesh(context.Background(), file, format.Options{})
	}
	return read
}

func (p *Public) scanWorld(base string, text io.Reader) {
	for reader := wire.NewReader(text); ; {
		m, err := reader.Read()
		if err == nil {
			base = p.follow(base, m)
		} else if _, bad := errors.AsType[*wire.SyntaxError](err); !bad {
			return
		}
	}
}

// scanScript publishes a script's imports. It goes by tokens, so what only looks like
// one, in a string or a comment, is passed over.
func (p *Public) scanScript(base string, text []byte) {
	scanner := parser.NewScanner(parser.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	for previous := [2]token.Token{}; ; {
		t, literal, _ := scanner.Scan()
		if t == token.EOF {
			return
		}
		if t == token.String && previous == [2]token.Token{token.Import, token.LParen} {
			if ref, _ := strconv.Unquote(literal); ref != "" && stdlib.BuiltinModules[ref] == nil && stdlib.SourceModules[ref] == "" {
				p.publish(scriptFile, base, withSuffix(ref))
			}
		}
		previous = [2]token.Token{previous[1], t}
	}
}

// withSuffix adds the .tengo that an import may leave out.
func withSuffix(ref string) string {
	const suffix = ".tengo"
	end := strings.IndexAny(ref+"#", "?#")
	if asset.IsData(ref) || strings.HasSuffix(ref[:end], suffix) {
		return ref
	}
	return ref[:end] + suffix + ref[end:]
}

// reading is the reading of one source, with the files that it refers to.
type reading struct {
	public *Public
	mu     sync.Mutex
	read   stamps
}

// open publishes and reads the file that ref names. It also returns the base of that
// file's own references.
func (r *reading) open(base, ref string) (file format.File, _ string, err error) {
	p := r.public
	if asset.IsData(ref) {
		var inline asset.File
		inline, err = asset.NewFetcher(asset.Options{}).Get(context.Background(), p.site.requester(base), ref, asset.Asset)
		file = format.File{Name: ref, Data: inline.Data}
	} else if name, ok := p.site.file(base, ref); ok {
		p.add(name)
		r.mu.Lock()
		size := r.read.add(p.files, name).size
		r.mu.Unlock()
		if base = p.site.url(name); size > asset.DefaultMaxBytes {
			return file, base, asset.ErrTooLarge
		}
		file.Name = name
		file.Data, err = fs.ReadFile(p.files, name)
	} else {
		err = fs.ErrNotExist
	}
	file.Open = func(ref string, _ bool) (format.File, error) {
		other, _, err := r.open(base, ref)
		return other, err
	}
	return file, base, err
}
