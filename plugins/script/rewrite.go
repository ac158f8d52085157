package script

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/d5/tengo/v2"
	"github.com/d5/tengo/v2/parser"
	"github.com/d5/tengo/v2/token"
)

const (
	// maxOperand is the most that Tengo's 8-bit operands can count. Past it they
	// wrap with no error.
	maxOperand = math.MaxUint8
	// arrayPart is how many elements of an array literal are on the stack at once.
	arrayPart = 256
)

// rewriter turns a file into one function, so that its blocks' variables are
// locals and take none of the scope's slots. On the way it refuses what Tengo would
// compile wrongly.
type rewriter struct {
	file *parser.SourceFile
	// module is true for an imported file.
	module bool
	// load returns what an import names.
	load func(ref string) (tengo.Object, error)

	// names holds every name that is used, and declared the globals that are defined.
	names    map[string]bool
	declared []string
	imports  *tengo.ModuleMap
	err      error

	depth              int
	inFunction, inLoop bool
}

// function returns the function that runs a file's statements.
func (r *rewriter) function(statements []parser.Stmt) (*parser.FuncLit, error) {
	r.names, r.imports = map[string]bool{}, tengo.NewModuleMap()
	statements = slices.DeleteFunc(statements, func(s parser.Stmt) bool {
		_, empty := s.(*parser.EmptyStmt)
		return empty
	})
	body := &parser.BlockStmt{Stmts: statements}
	r.statement(body)
	if r.err != nil {
		return nil, r.err
	}
	if !r.module {
		r.topLevel(statements)
	}
	start := &parser.FuncType{FuncPos: r.file.FileSetPos(0), Params: &parser.IdentList{}}
	return &parser.FuncLit{Type: start, Body: body}, nil
}

// topLevel makes each := set a global, and returns the value of a last expression.
func (r *rewriter) topLevel(statements []parser.Stmt) {
	for i, s := range statements {
		switch s := s.(type) {
		case *parser.AssignStmt:
			if name, ok := s.LHS[0].(*parser.Ident); ok && s.Token == token.Define {
				s.Token, r.declared = token.Assign, append(r.declared, name.Name)
				r.bindParam(name, s.RHS[0])
			}
		case *parser.ExprStmt:
			if i == len(statements)-1 {
				statements[i] = &parser.ReturnStmt{ReturnPos: s.Pos(), Result: s.Expr}
			}
		}
	}
}

// bindParam has a global that is defined by a call of z.param follow its widget.
func (r *rewriter) bindParam(name *parser.Ident, value parser.Expr) {
	call, ok := value.(*parser.CallExpr)
	if !ok || len(call.Args) == maxOperand {
		return
	}
	if f, ok := call.Func.(*parser.SelectorExpr); ok && is[*parser.Ident](f.Expr) && f.String() == "z.param" {
		call.Func, r.names[bindParamName] = &parser.Ident{Name: bindParamName, NamePos: f.Pos()}, true
		call.Args = slices.Insert(call.Args, 0, parser.Expr(&parser.StringLit{Value: name.Name, ValuePos: name.NamePos}))
	}
}

func (r *rewriter) fail(pos parser.Pos, err error) {
	if r.err == nil {
		r.err = errorAt(r.file, pos, err)
	}
}

func (r *rewriter) limit(pos parser.Pos, count int, what string) {
	if count > maxOperand {
		r.fail(pos, fmt.Errorf("more than the limit of %d %s", maxOperand, what))
	}
}

func (r *rewriter) statement(s parser.Stmt) parser.Stmt {
	switch s := s.(type) {
	case *parser.BlockStmt:
		for i := range s.Stmts {
			s.Stmts[i] = r.statement(s.Stmts[i])
		}
	case *parser.ExprStmt:
		r.visit(&s.Expr)
	case *parser.ReturnStmt:
		r.visit(&s.Result)
	case *parser.IncDecStmt:
		r.target(&s.Expr)
	case *parser.AssignStmt:
		if len(s.LHS) > 1 || len(s.RHS) > 1 {
			r.fail(s.TokenPos, errors.New("an assignment sets one variable to one value"))
		}
		r.target(&s.LHS[0])
		r.visit(&s.RHS[0])
	case *parser.IfStmt:
		r.statement(s.Init)
		r.visit(&s.Cond)
		r.statement(s.Body)
		r.statement(s.Else)
	case *parser.ForStmt:
		r.statement(s.Init)
		r.visit(&s.Cond)
		r.statement(s.Post)
		r.body(s.Body, r.inFunction, true)
	case *parser.ForInStmt:
		if s.Key == nil {
			r.fail(s.ForPos, errors.New("a for-in loop has one or two variables"))
		}
		s.Iterable = &parser.CallExpr{Func: &parser.Ident{Name: inOrderName, NamePos: s.ForPos}, Args: []parser.Expr{s.Iterable}}
		r.visit(&s.Iterable)
		r.body(s.Body, r.inFunction, true)
	case *parser.BranchStmt:
		// Tengo would take a loop outside the function for this one's.
		if !r.inLoop {
			r.fail(s.TokenPos, fmt.Errorf("%s is not in a loop", s.Token))
		}
	case *parser.ExportStmt:
		return r.export(s)
	}
	return s
}

func (r *rewriter) body(block *parser.BlockStmt, inFunction, inLoop bool) {
	wasInFunction, wasInLoop := r.inFunction, r.inLoop
	r.inFunction, r.inLoop = inFunction, inLoop
	r.statement(block)
	r.inFunction, r.inLoop = wasInFunction, wasInLoop
}

// export ends a module with a value. In a file that is run, it does nothing.
func (r *rewriter) export(s *parser.ExportStmt) parser.Stmt {
	if r.inFunction {
		r.fail(s.ExportPos, errors.New("export is not allowed inside a function"))
	}
	if !r.module {
		return &parser.EmptyStmt{Semicolon: s.ExportPos}
	}
	r.visit(&s.Result)
	return &parser.ReturnStmt{ReturnPos: s.ExportPos, Result: &parser.ImmutableExpr{Expr: s.Result, ErrorPos: s.ExportPos}}
}

// target visits what is assigned to.
func (r *rewriter) target(e *parser.Expr) {
	if r.visit(e); r.err != nil {
		return
	}
	for root, selectors := *e, 0; ; selectors++ {
		switch part := root.(type) {
		case *parser.SelectorExpr:
			root = part.Expr
		case *parser.IndexExpr:
			root = part.Expr
		case *parser.Ident:
			r.limit(part.NamePos, selectors, "indices in an assignment")
			return
		default:
			r.fail(part.Pos(), errors.New("only a variable or a part of one can be assigned to"))
			return
		}
	}
}

// visit rewrites expressions in place. Any of them may be nil.
func (r *rewriter) visit(places ...*parser.Expr) {
	r.depth++
	for _, e := range places {
		switch {
		case *e == nil || r.err != nil:
		case r.depth > maxChain:
			r.fail(start(*e), errChain)
		default:
			*e = r.expression(*e)
		}
	}
	r.depth--
}

func (r *rewriter) expression(e parser.Expr) parser.Expr {
	switch e := e.(type) {
	case *parser.Ident:
		r.names[e.Name] = true
	case *parser.ParenExpr:
		r.visit(&e.Expr)
	case *parser.UnaryExpr:
		r.visit(&e.Expr)
	case *parser.ErrorExpr:
		r.visit(&e.Expr)
	case *parser.ImmutableExpr:
		r.visit(&e.Expr)
	case *parser.SelectorExpr:
		r.visit(&e.Expr)
	case *parser.BinaryExpr:
		r.visit(&e.LHS, &e.RHS)
	case *parser.IndexExpr:
		r.visit(&e.Expr, &e.Index)
	case *parser.SliceExpr:
		r.visit(&e.Expr, &e.Low, &e.High)
	case *parser.CondExpr:
		r.visit(&e.Cond, &e.True, &e.False)
	case *parser.MapLit:
		for _, element := range e.Elements {
			r.visit(&element.Value)
		}
	case *parser.ArrayLit:
		for i := range e.Elements {
			r.visit(&e.Elements[i])
		}
		return inParts(e)
	case *parser.CallExpr:
		r.limit(e.LParen, len(e.Args), "arguments")
		r.visit(&e.Func)
		for i := range e.Args {
			r.visit(&e.Args[i])
		}
	case *parser.FuncLit:
		r.limit(e.Pos(), len(e.Type.Params.List), "parameters")
		r.body(e.Body, true, false)
	case *parser.ImportExpr:
		return r.importing(e)
	}
	return e
}

// start is Pos for an expression that may be too deep for Pos to recurse through.
func start(e parser.Expr) parser.Pos {
	switch e := e.(type) {
	case *parser.BinaryExpr:
		return e.TokenPos
	case *parser.CondExpr:
		return e.QuestionPos
	case *parser.CallExpr:
		return e.LParen
	case *parser.IndexExpr:
		return e.LBrack
	case *parser.SliceExpr:
		return e.LBrack
	case *parser.SelectorExpr:
		return e.Sel.Pos()
	}
	return e.Pos()
}

// inParts writes a long array, such as a mesh, as a sum of short ones, since all
// of a literal must fit Tengo's stack.
func inParts(array *parser.ArrayLit) parser.Expr {
	if len(array.Elements) <= arrayPart {
		return array
	}
	var sum parser.Expr = &parser.ArrayLit{LBrack: array.LBrack}
	for part := range slices.Chunk(array.Elements, arrayPart) {
		sum = &parser.BinaryExpr{LHS: sum, Token: token.Add, RHS: &parser.ArrayLit{LBrack: array.LBrack, Elements: part}}
	}
	return sum
}

// importing makes a module a constant. One written in Tengo is a function to call.
func (r *rewriter) importing(e *parser.ImportExpr) parser.Expr {
	module, err := r.load(e.ModuleName)
	if err != nil {
		r.fail(e.TokenPos, fmt.Errorf("import %.80q: %w", e.ModuleName, err))
		return e
	}
	r.imports.Add(e.ModuleName, loaded{module})
	if module.CanCall() {
		return &parser.CallExpr{Func: e}
	}
	return e
}

// loaded is a module that needs no more work.
type loaded struct{ module tengo.Object }

// Import implements tengo.Importable.
func (l loaded) Import(string) (any, error) { return l.module, nil }
