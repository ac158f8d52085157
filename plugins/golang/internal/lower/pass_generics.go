package lower

// This pass lowers a generic function once for each list of type arguments that
// go/types found, taking the bodies of the standard ones from package generic.

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
)

// instance returns a declared function or method with its type parameters replaced.
func (l *lowerer) instance(fn *types.Func, args []types.Type) *ir.Func {
	key := l.typeKey(fmt.Sprintf("%p", fn), args...)
	if l.funcs[key] != nil {
		return l.funcs[key]
	}
	declared := fn.Signature()
	s := &substitution{args: map[*types.TypeParam]types.Type{}, locals: map[*types.TypeName]types.Type{}}
	for i, p := range slices.AppendSeq(slices.Collect(declared.TypeParams().TypeParams()), declared.RecvTypeParams().TypeParams()) {
		s.args[p] = args[i]
	}
	params := slices.Collect(declared.Params().Variables())
	sig := s.apply(declared).(*types.Signature)
	if declared.Recv() != nil {
		params, sig = slices.Insert(params, 0, declared.Recv()), withReceiver(s.apply(declared.Recv().Type()), sig)
	}
	lowered := l.newFunc(sig)
	l.funcs[key] = lowered
	l.later(func() {
		f := l.newFunction(lowered, l.packages[fn.Pkg()], s)
		f.name = funcName(fn)
		f.body(params, declared.Results(), sig, l.decls[fn].Body)
	})
	return lowered
}

// standard returns package generic's version of a generic function or type of the standard library.
func (l *lowerer) standard(obj types.Object) types.Object {
	if l.library == nil {
		var err error
		if l.library, err = l.program.Generic(); err != nil {
			panic(err)
		}
		l.add(l.library)
	}
	pkg := obj.Pkg().Name()
	return l.library.Types.Scope().Lookup(strings.ToUpper(pkg[:1]) + pkg[1:] + obj.Name())
}

// heapFunc returns package generic's version of the function that e calls, if that is one
// of container/heap and the heap is a pointer, as it nearly always is.
func (f *function) heapFunc(e *ast.CallExpr) (callee, bool) {
	fn := typeutil.StaticCallee(f.pkg.Info, e)
	if fn == nil || fn.Pkg().Path() != "container/heap" || !is[*types.Pointer](f.typeOf(e.Args[0])) {
		return callee{}, false
	}
	own, args := f.standard(fn).(*types.Func), []types.Type{f.typeOf(e.Args[0])}
	return calleeOf(f.instance(own, args), instantiate(own.Type(), args)), true
}

// sourceType returns t, or its counterpart in package generic if it is a generic struct of the standard library.
func (l *lowerer) sourceType(t types.Type) types.Type {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.TypeArgs() == nil || !l.isCompiled(named.Obj().Pkg()) || !is[*types.Struct](t) {
		return t
	}
	return instantiate(l.standard(named.Obj()).Type(), slices.Collect(named.TypeArgs().Types()))
}

func (l *lowerer) underlying(t types.Type) types.Type { return l.sourceType(t).Underlying() }

func instantiate(origin types.Type, args []types.Type) types.Type {
	t, err := types.Instantiate(nil, origin, args, false)
	if err != nil {
		panic(err)
	}
	return t
}

// substitution replaces the type parameters of one instance of a function.
type substitution struct {
	args   map[*types.TypeParam]types.Type
	locals map[*types.TypeName]types.Type // types declared in the function differ in each instance
}

func (s *substitution) apply(t types.Type) types.Type {
	if s == nil || len(s.args) == 0 {
		return t
	}
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return s.args[t]
	case *types.Named:
		return s.named(t)
	case *types.Pointer:
		return types.NewPointer(s.apply(t.Elem()))
	case *types.Slice:
		return types.NewSlice(s.apply(t.Elem()))
	case *types.Array:
		return types.NewArray(s.apply(t.Elem()), t.Len())
	case *types.Map:
		return types.NewMap(s.apply(t.Key()), s.apply(t.Elem()))
	case *types.Chan:
		return types.NewChan(t.Dir(), s.apply(t.Elem()))
	case *types.Signature:
		return signature(s.all(typesOf(t.Params())), s.all(typesOf(t.Results())), t.Variadic())
	case *types.Struct:
		var fields []*types.Var
		var tags []string
		for f := range t.Fields() {
			tags = append(tags, t.Tag(len(fields)))
			fields = append(fields, types.NewField(f.Pos(), f.Pkg(), f.Name(), s.apply(f.Type()), f.Embedded()))
		}
		return types.NewStruct(fields, tags)
	case *types.Interface:
		var methods []*types.Func
		for m := range t.Methods() {
			methods = append(methods, types.NewFunc(m.Pos(), m.Pkg(), m.Name(), s.apply(m.Type()).(*types.Signature)))
		}
		return types.NewInterfaceType(methods, nil).Complete()
	}
	return t
}

func (s *substitution) all(ts []types.Type) []types.Type {
	for i, t := range ts {
		ts[i] = s.apply(t)
	}
	return ts
}

func (s *substitution) named(t *types.Named) types.Type {
	obj := t.Obj()
	if t.TypeArgs() != nil {
		return instantiate(t.Origin(), s.all(slices.Collect(t.TypeArgs().Types())))
	}
	if obj.Pkg() == nil || obj.Parent() == nil || obj.Parent() == obj.Pkg().Scope() {
		return t
	}
	if s.locals[obj] == nil {
		local := types.NewNamed(types.NewTypeName(obj.Pos(), obj.Pkg(), obj.Name(), nil), nil, nil)
		s.locals[obj] = local
		local.SetUnderlying(s.apply(t.Underlying()))
	}
	return s.locals[obj]
}
