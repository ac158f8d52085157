package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strconv"
	"strings"
)

// valueType says how one of the table's types is written in Go and in a script. In the
// expressions, @ stands for a variable's name or an argument's index.
type valueType struct {
	goType string
	// send makes a message's argument of a Go variable, and read does the reverse.
	send, read string
	// param is the kind of a script function's parameter. scriptSend and scriptRead are as send and read.
	param, scriptSend, scriptRead string
}

var valueTypes = map[string]valueType{
	"int":       {"int", "@", "m.Int(@)", "int", "a.int(@)", "newInt(m.Int(@))"},
	"float64":   {"float64", "@", "m.Float(@)", "number", "a.number(@)", "newFloat(m.Float(@))"},
	"float32":   {"float64", "@", "m.Float(@)", "number", "a.number(@)", "widen(float32(m.Float(@)))"},
	"bool":      {"bool", "@", "m.Int(@) != 0", "", "", "newBool(m.Int(@) != 0)"},
	"string":    {"string", "@", "m.Text(@)", "string", "a.text(@)", "newString(m.Text(@))"},
	"Vec3":      {"$Vec3", "@", "$VecOf(m.Floats(@))", "vector", "a.vector(@)", "newArray(m.Floats(@), widen)"},
	"Pose":      {"$Pose", "@", "$PoseOf(m.Floats(@))", "vector", "a.vector(@)", "newArray(m.Floats(@), widen)"},
	"[]Pose":    {"[]$Pose", "@", "$PosesOf(m.Floats(@))", "", "", "newPoses(m.Floats(@))"},
	"[]float32": {"[]float32", "@", "m.Floats(@)", "", "", "newArray(m.Floats(@), widen)"},
	"[]int32":   {"[]int32", "@", "m.Ints(@)", "", "", "newArray(m.Ints(@), newInt)"},
	"Stored":    {"[]byte", "@", "m.Bytes(@)", "", "", "decodeStored(m.Bytes(@))"},
	"[]ID":      {"[]int", "guest.PackIDs(@)", "guest.UnpackIDs(m.Bytes(@))", "ids", "a.ints(@)", "newArray(guest.UnpackIDs(m.Bytes(@)), newInt)"},
}

// field is one value of a query, an answer or an event.
type field struct {
	name string
	// index is an expression for its place among a message's arguments.
	index string
	valueType
}

func (f field) at(expression string) string {
	return strings.ReplaceAll(expression, "@", f.index)
}

// fieldList is the Args or the Result of a row of the table.
type fieldList struct {
	// fields leaves out those that are named _.
	fields []field
	// members is the body of its Go type if it is a struct, and otherwise "".
	members string
	// repeats is true for a slice, whose elements each have the fields.
	repeats bool
}

// parseFields reads a list of parameters, a lone type or a struct type.
func parseFields(text string) (list fieldList) {
	if list.repeats = text == "[]string" || text == "[]float32" || strings.HasPrefix(text, "[]struct"); list.repeats {
		text = text[len("[]"):]
	}
	source := "func(" + text + ")"
	if strings.HasPrefix(text, "struct") {
		source = text
	}
	node, err := parser.ParseExprFrom(token.NewFileSet(), "", source, parser.ParseComments)
	if err != nil {
		panic(fmt.Sprintf("the table has %q: %v", text, err))
	}
	var groups []*ast.Field
	record, isRecord := node.(*ast.StructType)
	if isRecord {
		groups = record.Fields.List
	} else {
		groups = node.(*ast.FuncType).Params.List
	}
	index := 0
	for _, group := range groups {
		typ, ok := valueTypes[types.ExprString(group.Type)]
		if !ok {
			panic(fmt.Sprintf("the table has %q: unknown type %s", text, types.ExprString(group.Type)))
		}
		names := make([]string, max(1, len(group.Names)))
		for i, name := range group.Names {
			names[i] = name.Name
		}
		for _, name := range names {
			place := strconv.Itoa(index)
			if list.repeats {
				place = strings.TrimSuffix("i+"+place, "+0")
			}
			if name != "_" {
				list.fields = append(list.fields, field{name, place, typ})
			}
			index++
		}
		if isRecord {
			for line := range strings.Lines(group.Doc.Text()) {
				list.members += "// " + line
			}
			list.members += strings.Join(names, ", ") + " " + typ.goType + "\n"
		}
	}
	return list
}

func (l fieldList) isRecord() bool { return l.members != "" }

// join lists what f makes of each field.
func (l fieldList) join(f func(field) string) string {
	parts := make([]string, len(l.fields))
	for i, field := range l.fields {
		parts[i] = f(field)
	}
	return strings.Join(parts, ", ")
}
