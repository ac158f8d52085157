package wasm

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"path"
	"reflect"
	"runtime"
	"runtime/debug"
	"time"
	"unsafe"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/sys/cpu"

	"github.com/zstar-go/zstar/plugins/host"
	"github.com/zstar-go/zstar/plugins/sandbox"
	"github.com/zstar-go/zstar/runtime/decoder"
)

// CompilerKind is the name under which sandbox.Main must be given ServeCompiler.
const CompilerKind = "wasm-compiler"

const (
	compileTime   = 2 * time.Minute
	compileMemory = 1 << 30
	// maxCode is the most bytes of machine code. Go's modules give four times their size.
	maxCode = 6 * MaxSize
	// cacheVersion changes with the format of the machine code that is kept.
	cacheVersion = 1
)

// preface is the start of what Serve reads. The plugin's folder, the module and its machine code follow.
type preface struct {
	// Memory is the guest's limit, and the next three are lengths.
	Memory, Home, Module, Code int64
	FromGo                     bool
}

// Prepare compiles a plugin in a guest of its own, unless the cache has its machine code, and
// returns what Serve reads first. To the client itself the machine code is only bytes.
func Prepare(ctx context.Context, job host.Preparation) (net.Buffers, error) {
	name, custom, err := findModule(job.Files) // a recording's files have not been through Sources
	if err != nil {
		return nil, err
	}
	module, home := job.Files[name], path.Dir(name)
	code, err := job.Cached(cacheKey(module), func() ([]byte, error) { return compileConfined(ctx, module) })
	if err != nil {
		return nil, err
	}
	_, fromGo := custom[goSection]
	head, err := binary.Append(nil, decoder.Order, preface{job.Memory, int64(len(home)), int64(len(module)), int64(len(code)), fromGo})
	return net.Buffers{head, []byte(home), module, code}, err
}

// cacheKey names all that a module's machine code depends on.
func cacheKey(module []byte) string {
	compiler := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range info.Deps {
			if dep.Path == "github.com/tetratelabs/wazero" {
				compiler = dep.Version
			}
		}
	}
	return fmt.Sprintf("wasm %d %x %s %s/%s %v %v", cacheVersion, sha256.Sum256(module), compiler, runtime.GOOS, runtime.GOARCH, cpu.X86, cpu.ARM64)
}

func compileConfined(ctx context.Context, module []byte) ([]byte, error) {
	process, err := sandbox.Start(CompilerKind, sandbox.Limits{Memory: compileMemory})
	if err != nil {
		return nil, err
	}
	defer process.Kill()
	ctx, cancel := context.WithTimeoutCause(ctx, compileTime, fmt.Errorf("compiling it took longer than the limit of %v", compileTime))
	defer cancel()
	session := decoder.Session{Guest: process, Patience: 2 * compileTime}
	code, err := session.Ask(ctx, uint32(len(module)), module, maxCode)
	if errors.Is(err, decoder.ErrDied) {
		return nil, fmt.Errorf("the module is damaged, or too large to compile: %w", process.Wait())
	}
	return code, err
}

// ServeCompiler compiles one module for the client. It never runs it.
func ServeCompiler(client io.ReadWriter) error {
	var size uint32
	if err := binary.Read(client, decoder.Order, &size); err != nil {
		return err
	}
	module := make([]byte, size)
	if _, err := io.ReadFull(client, module); err != nil {
		return err
	}
	code := new(machineCode)
	ctx := experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0))
	compiled, refusal := wazero.NewRuntimeWithConfig(ctx, code.config()).CompileModule(ctx, module)
	if refusal != nil {
		refusal = fmt.Errorf("the module is damaged: %.300s", refusal.Error())
	} else {
		refusal = checkInterface(compiled)
	}
	return decoder.WriteAnswer(client, code.made.Bytes(), refusal)
}

// checkInterface says why a module could not be started.
func checkInterface(module wazero.CompiledModule) error {
	for _, f := range module.ImportedFunctions() {
		if from, name, _ := f.Import(); from != wasiModule {
			return fmt.Errorf("the module imports %.100q from %.100q, and a plugin can import only from %q", name, from, wasiModule)
		}
	}
	if module.ExportedFunctions()["_start"] == nil || module.ExportedMemories()["memory"] == nil {
		return errors.New(`the module is not a WASI command: it must export "_start" and "memory"`)
	}
	return nil
}

// machineCode stands in for the folder of wazero's cache, since a guest has no files. It has the
// methods of wazero's filecache.Cache, and holds one module's code.
type machineCode struct {
	// known is where the code can be read, or nil.
	known io.Reader
	made  bytes.Buffer
}

func (c *machineCode) Get([sha256.Size]byte) (content io.ReadCloser, ok bool, err error) {
	return io.NopCloser(fullReader{c.known}), c.known != nil, nil
}

func (c *machineCode) Add(_ [sha256.Size]byte, content io.Reader) error {
	_, err := io.Copy(&c.made, content)
	return err
}

func (c *machineCode) Delete([sha256.Size]byte) error {
	return errors.New("its machine code is for another version of wazero")
}

// config returns settings that use c. Wazero has no call for that, so this sets its field.
func (c *machineCode) config() wazero.RuntimeConfig {
	cache := wazero.NewCompilationCache()
	field := reflect.ValueOf(cache).Elem().FieldByName("fileCache")
	reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem().Set(reflect.ValueOf(c))
	return wazero.NewRuntimeConfig().WithCompilationCache(cache)
}

// fullReader never reads less than it is asked for, as wazero expects of a file.
type fullReader struct{ io.Reader }

func (r fullReader) Read(p []byte) (int, error) { return io.ReadFull(r.Reader, p) }
