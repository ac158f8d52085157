package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
)

// In the source that these return, $ stands for the qualifier of the SDK's names.

// readMethods returns a Go method for each query. query is the function that asks it.
func readMethods(queries []client.Query, receiver, query string) string {
	var b strings.Builder
	for _, q := range queries {
		args, result, name := parseFields(q.Args), parseFields(q.Result), readName(q)
		typ, value := result.fields[0].goType, result.read(resultName(q))
		if result.isRecord() {
			typ = "$" + resultName(q)
		}
		if result.repeats {
			typ, value = "[]"+typ, result.each(typ, value)
		}
		if q.Optional {
			typ, value = "("+typ+", bool)", value+", m.Len() > 0"
		}
		sent := args.join(func(f field) string { return strings.ReplaceAll(f.send, "@", f.name) })
		fmt.Fprintf(&b, "\n%sfunc (%s) %s(%s) %s {\nm := %s(%q, %s)\nreturn %s\n}\n",
			comment(name+" "+q.Help), receiver, name, args.params(), typ, query, q.Name, sent, value)
	}
	return b.String()
}

// resultTypes returns the struct types that readMethods uses.
func resultTypes(queries []client.Query) (source string) {
	for _, q := range queries {
		result, meaning := parseFields(q.Result), "what "+readName(q)+" returns"
		if result.repeats {
			meaning = "one element of " + meaning
		}
		source += result.declare(resultName(q), meaning)
	}
	return source
}

// resultName is that of a query's struct type: Object for object, and Clip for clips.
func resultName(q client.Query) string {
	if parseFields(q.Result).repeats {
		return strings.TrimSuffix(goName(q.Name), "s")
	}
	return cmp.Or(q.Type, goName(q.Name))
}

// readName is that of a query's method.
func readName(q client.Query) string {
	if q.Verb {
		return goName(q.Name)
	}
	return "Read" + goName(q.Name)
}

// scriptName is that of a query's function in z.
func scriptName(q client.Query) string {
	if q.Verb {
		return q.Name
	}
	return "read." + q.Name
}

// each returns the expression for a slice with a value for each run of the fields in the message m.
func (l fieldList) each(typ, value string) string {
	return fmt.Sprintf("guest.List(m, %d, func(i int) %s {\nreturn %s\n})", len(l.fields), typ, value)
}

// hookMethods returns a Go method for each event, and their struct types.
func hookMethods(events []client.Event) string {
	var b strings.Builder
	for _, e := range events {
		args, name := parseFields(e.Args), goName(e.Name)
		params := args.params()
		if args.isRecord() {
			params = name
		}
		fmt.Fprintf(&b, "%s\n%sfunc (h *Host) On%s(f func(%s)) Hook {\nreturn h.on(%q, func(m Message) {\nf(%s)\n})\n}\n",
			args.declare(name, "what an On"+name+" hook gets"), comment("On"+name+" has f run "+e.Help), name, params, e.Name, args.read(name))
	}
	return b.String()
}

func (l fieldList) params() string {
	return l.join(func(f field) string { return f.name + " " + f.goType })
}

// read returns the fields' values in the message m, as the struct with a name if they are one.
func (l fieldList) read(name string) string {
	if l.isRecord() {
		return "$" + name + "{" + l.join(func(f field) string { return "\n" + f.name + ": " + f.at(f.read) }) + ",\n}"
	}
	return l.join(func(f field) string { return f.at(f.read) })
}

func (l fieldList) declare(name, meaning string) string {
	if !l.isRecord() {
		return ""
	}
	return fmt.Sprintf("\n// %s is %s.\ntype %[1]s struct {\n%[3]s}\n", name, meaning, l.members)
}
