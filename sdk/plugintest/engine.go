package plugintest

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/zstar-go/zstar/plugins"
	"github.com/zstar-go/zstar/plugins/golang"
	"github.com/zstar-go/zstar/plugins/golang/toolchain"
	"github.com/zstar-go/zstar/plugins/host"
	"github.com/zstar-go/zstar/runtime/asset"
)

// engines returns the client's table, changed as $ZSTAR_ENGINE asks.
func engines(t testing.TB) []host.Engine {
	table := slices.Clone(plugins.Engines)
	switch name := os.Getenv("ZSTAR_ENGINE"); name {
	case "", "go":
	case "wasm":
		table[slices.IndexFunc(table, func(e host.Engine) bool { return e.Name == "go" })].Sources = compile
	default:
		t.Fatalf("ZSTAR_ENGINE is %q; it can be go or wasm", name)
	}
	return table
}

// builds holds a function that returns the module, for each plugin that a test has loaded.
var builds sync.Map

// compile returns a plugin's source as zstar build would make it.
func compile(code asset.Code) (map[string][]byte, error) {
	// What only the compiler can read, such as a fetched module, is told apart by the path.
	sources, _ := golang.Sources(code)
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", code.Path, code.Files, sources))
	build, _ := builds.LoadOrStore(key, sync.OnceValues(func() ([]byte, error) {
		dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/zstar-go/zstar").Output()
		if err != nil {
			return nil, fmt.Errorf("finding the SDK with go list: %w", err)
		}
		return toolchain.Build(context.Background(), toolchain.Job{Code: code, SDK: os.DirFS(strings.TrimSpace(string(dir)))})
	}))
	module, err := build.(func() ([]byte, error))()
	return map[string][]byte{"plugin.wasm": module}, err
}

// codeCache keeps machine code for all the tests of a package.
type codeCache struct{ sync.Map }

var machineCode codeCache

func (c *codeCache) LoadCompiled(_ asset.Requester, key string) (code []byte, ok bool) {
	value, _ := c.Load(key)
	code, ok = value.([]byte)
	return code, ok
}

func (c *codeCache) StoreCompiled(_ asset.Requester, key string, code []byte) { c.Store(key, code) }
