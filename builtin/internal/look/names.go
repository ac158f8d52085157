package look

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zstar-go/zstar/builtin/internal/arg"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/scene"
)

// nameKind is one of the kinds of thing in a model that messages name.
type nameKind struct {
	noun  string
	has   func(m *scene.Model, name string) bool
	names func(m *scene.Model) []string
}

var (
	clipNames = &nameKind{
		"clip",
		func(m *scene.Model, name string) bool { return m.FindClip(name) != nil },
		func(m *scene.Model) []string { return namesOf(m.Clips, func(c *scene.Clip) string { return c.Name }) },
	}
	nodeNames = &nameKind{
		"node",
		func(m *scene.Model, name string) bool { _, found := m.FindNode(name); return found },
		func(m *scene.Model) []string { return namesOf(m.Nodes, func(n *scene.Node) string { return n.Name }) },
	}
	morphNames = &nameKind{
		"morph target",
		func(m *scene.Model, name string) bool { return len(m.FindMorphs(name)) > 0 },
		func(m *scene.Model) []string { return namesOf(m.Morphs, func(t *scene.Morph) string { return t.Name }) },
	}
)

// maxNames is how many of a model's names are looked at for a list.
const maxNames = 10_000

// namesOf returns each name once, in order.
func namesOf[T any](items []T, name func(*T) string) (names []string) {
	seen := map[string]bool{}
	for i := range items[:min(len(items), maxNames)] {
		if n := name(&items[i]); !seen[n] {
			names, seen[n] = append(names, n), true
		}
	}
	return names
}

// missing returns the error for a name that a mesh lacks, with those that it has.
func (k *nameKind) missing(mesh int, model *scene.Model, name string) error {
	const maxList = 3000
	var names []string
	if model != nil {
		names = k.names(model)
	}
	text := fmt.Sprintf("mesh %d has no %s %q", mesh, k.noun, client.Abbreviate(name))
	if len(names) == 0 {
		return fmt.Errorf("%s, and no %ss at all", text, k.noun)
	}
	var list []string
	for length := 0; len(list) < len(names) && length < maxList; {
		list = append(list, strconv.Quote(names[len(list)]))
		length += len(list[len(list)-1]) + len(", ")
	}
	if more := len(names) - len(list); more > 0 {
		list = append(list, fmt.Sprintf("and %d more", more))
	}
	return fmt.Errorf("%s; it has %s", text, strings.Join(list, ", "))
}

// nameCheck is a name that a message gave for the model of an object.
type nameCheck struct {
	place   client.Place
	message string
	object  int
	kind    *nameKind
	name    string
}

// nameChecker reports wrong names, when the meshes that they are for have arrived.
type nameChecker struct {
	client  *client.Client
	waiting []nameCheck
}

// maxWaitingChecks bounds the work at each commit. Names past it are not checked.
const maxWaitingChecks = 1024

func newCheck(c *client.Call, object int, kind *nameKind, name string) (nameCheck, error) {
	if name == "" || len(name) > scene.MaxName {
		return nameCheck{}, fmt.Errorf("the name of a %s has from 1 to %d bytes", kind.noun, scene.MaxName)
	}
	return nameCheck{c.Place, c.Name(), object, kind, name}, nil
}

// check returns the error for a wrong name. One that cannot be told yet is checked later.
func (n *nameChecker) check(s *scene.Scene, c nameCheck) error {
	known, err := n.try(s, c)
	if !known && s == n.client.Scene && len(n.waiting) < maxWaitingChecks {
		n.waiting = append(n.waiting, c)
	}
	return err
}

func (n *nameChecker) try(s *scene.Scene, c nameCheck) (known bool, err error) {
	o := s.Objects.Get(c.object)
	if o == nil || s.Mesh(o.Mesh) == nil || n.client.Awaits(arg.MeshKey(o.Mesh)) {
		return false, nil
	}
	if model := s.Mesh(o.Mesh).Model; model == nil || !c.kind.has(model, c.name) {
		return true, c.kind.missing(o.Mesh, model, c.name)
	}
	return true, nil
}

// recheck runs whenever a mesh may have arrived.
func (n *nameChecker) recheck() {
	s := n.client.Scene
	n.waiting = slices.DeleteFunc(n.waiting, func(c nameCheck) bool {
		known, err := n.try(s, c)
		if err != nil {
			c.place.Report(fmt.Errorf("%s: %w", c.message, err))
		}
		return known || s.Objects.Get(c.object) == nil
	})
}
