package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/d5/tengo/v2"

	"github.com/zstar-go/zstar/runtime/client"
)

// namespace is z, a part of it such as z.fx, or a standard module. It is like an
// immutable map, except that a misspelt name is an error where it is written.
type namespace struct {
	tengo.ObjectImpl
	name    string
	members fields
	// defined describes the functions from define.
	defined []Function
}

func newNamespace(name string) *namespace { return &namespace{name: name, members: fields{}} }

// set adds a member. A dotted path makes namespaces on its way.
func (n *namespace) set(path string, value tengo.Object) {
	first, rest, dotted := strings.Cut(path, ".")
	if !dotted {
		n.members[first] = value
		return
	}
	inner, ok := n.members[first].(*namespace)
	if !ok {
		inner = newNamespace(n.name + "." + first)
		n.members[first] = inner
	}
	inner.set(rest, value)
}

func (n *namespace) names() []string { return slices.Sorted(maps.Keys(n.members)) }

func (n *namespace) TypeName() string               { return "module" }
func (n *namespace) String() string                 { return n.name + ": " + strings.Join(n.names(), ", ") }
func (n *namespace) Copy() tengo.Object             { return n }
func (n *namespace) Equals(other tengo.Object) bool { return other == n }
func (n *namespace) CanIterate() bool               { return true }
func (n *namespace) Iterate() tengo.Iterator        { return newSortedIterator(n.members) }

func (n *namespace) IndexSet(_, _ tengo.Object) error {
	return fmt.Errorf("%s cannot be changed", n.name)
}

func (n *namespace) IndexGet(index tengo.Object) (tengo.Object, error) {
	key, ok := index.(*tengo.String)
	if !ok {
		return nil, tengo.ErrInvalidIndexType
	}
	if member := n.members[key.Value]; member != nil {
		return member, nil
	}
	wanted := fmt.Sprintf("%.64s", key.Value)
	hint := ""
	if nearest := client.Nearest(wanted, n.names()); nearest != "" {
		hint = fmt.Sprintf("; did you mean %s.%s?", n.name, nearest)
	}
	return nil, fmt.Errorf("%s has no %q%s", n.name, wanted, hint)
}
