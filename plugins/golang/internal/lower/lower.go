// Package lower rewrites a type-checked plugin in the typed form of package ir.
//
// That form is a small part of Go: functions, variables, single assignments,
// operators and jumps. Every type, constant and compiled function in it is made
// here with reflect, so that what runs it infers, folds and converts nothing. Each
// pass_*.go file removes one kind of construct, and testdata/passes holds a file of
// programs for each.
package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/zstar-go/zstar/plugins/golang/internal/ir"
	"github.com/zstar-go/zstar/plugins/golang/internal/rt"
	"github.com/zstar-go/zstar/plugins/golang/internal/source"
)

// maxSymbols bounds what generic code can expand to.
const maxSymbols = 200_000

// lowerer holds what the functions of one program share.
type lowerer struct {
	ir.Program
	program  *source.Program
	machine  *rt.Machine
	packages map[*types.Package]*source.Package
	library  *source.Package // bodies for the standard library's generic functions
	decls    map[*types.Func]*ast.FuncDecl
	usage    map[*types.Var]usage
	queue    []func()
	pos      token.Pos // of the author's statement being lowered

	constants   map[any]*ir.Expr
	funcs       map[string]*ir.Func
	sites       map[rt.Site]int32
	typeIDs     typeutil.Map
	descriptors typeutil.Map
	reprs       reprs
}

// refusal is the panic that stops lowering.
type refusal struct{ error }

// Lower rewrites a program to run on m. It fails if the program uses something that cannot be made to work.
func Lower(program *source.Program, m *rt.Machine) (lowered *ir.Program, err error) {
	l := &lowerer{
		program:   program,
		machine:   m,
		packages:  map[*types.Package]*source.Package{},
		decls:     map[*types.Func]*ast.FuncDecl{},
		usage:     map[*types.Var]usage{},
		constants: map[any]*ir.Expr{},
		funcs:     map[string]*ir.Func{},
		sites:     map[rt.Site]int32{},
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			err = r.error
		default:
			err = program.Errorf(l.pos, "zstar cannot translate this statement (%v); write it another way", r)
		}
	}()
	var declared []*types.Func
	for _, pkg := range program.Packages {
		// A vendored function is lowered only if it is used.
		if funcs := l.add(pkg); !pkg.Vendored {
			declared = append(declared, funcs...)
		}
	}
	for _, fn := range declared {
		if sig := fn.Signature(); sig.TypeParams() == nil && sig.RecvTypeParams() == nil {
			l.pos = fn.Pos()
			l.instance(fn, nil)
		}
	}
	l.Setup, l.Init = l.setup(), l.entry()
	for i := 0; i < len(l.queue); i++ {
		l.queue[i]()
	}
	return &ir.Program{Funcs: l.Funcs, Setup: l.Setup, Init: l.Init}, nil
}

// add indexes a package, and returns its functions and methods.
func (l *lowerer) add(pkg *source.Package) (declared []*types.Func) {
	l.packages[pkg.Types] = pkg
	for _, file := range pkg.Files {
		l.analyse(pkg.Info, file)
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				fn := pkg.Info.Defs[decl.Name].(*types.Func)
				l.decls[fn], declared = decl, append(declared, fn)
			}
		}
	}
	return declared
}

// later queues work, to be reported at the current position if it fails.
func (l *lowerer) later(work func()) {
	pos := l.pos
	l.queue = append(l.queue, func() {
		l.pos = pos
		work()
	})
}

func (l *lowerer) refuse(format string, args ...any) {
	panic(refusal{l.program.Errorf(l.pos, format, args...)})
}

// isCompiled reports whether a package is one of the importable ones rather than source.
func (l *lowerer) isCompiled(pkg *types.Package) bool { return l.packages[pkg] == nil }
