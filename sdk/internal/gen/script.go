package main

import (
	"fmt"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
)

// scriptFunctions returns the Go source that gives scripts the queries and events. They
// get their commands at run time, since those need no types.
func scriptFunctions(table client.Table) string {
	var b strings.Builder
	b.WriteString("\n// defineQueries adds z.read. What is absent reads as undefined.\nfunc (s *scope) defineQueries(z *namespace) {\n")
	for _, q := range table.Queries {
		args := parseFields(q.Args)
		signature := scriptName(q) + "(" + args.join(func(f field) string { return f.name + " " + f.param }) + ") " + q.Help
		result := parseFields(q.Result)
		if result.isRecord() {
			signature += " Fields: " + result.scriptNames() + "."
		}
		fmt.Fprintf(&b, "z.define(%q, func(a arguments) (tengo.Object, error) {\nm, err := s.query(%q, %s)\n",
			signature, q.Name, args.join(func(f field) string { return f.at(f.scriptSend) }))
		value, absent := result.scriptRead(), "m.Len() == 0"
		if result.repeats {
			value, absent = "&tengo.Array{Value: "+result.each("tengo.Object", value)+"}", "err != nil"
		}
		fmt.Fprintf(&b, "if %s {\nreturn nil, err\n}\nreturn %s, nil\n})\n", absent, value)
	}
	b.WriteString("}\n\n// defineEvents adds a z.on_ function for each event.\nfunc (s *scope) defineEvents(z *namespace) {\n")
	for _, e := range table.Events {
		args := parseFields(e.Args)
		fmt.Fprintf(&b, "s.defineEvent(z, %q, %q, func(m wire.Message) arguments {\nreturn arguments{%s}\n})\n",
			e.Name, "has f("+args.scriptNames()+") run "+e.Help, args.scriptRead())
	}
	return b.String() + "}\n"
}

// scriptNames lists the fields as a script knows them.
func (l fieldList) scriptNames() string {
	names := l.join(func(f field) string { return strings.ToLower(f.name) })
	if l.isRecord() {
		return "{" + names + "}"
	}
	return names
}

// scriptRead is read for a script, to which a struct is a map with keys in lower case.
func (l fieldList) scriptRead() string {
	if l.isRecord() {
		entries := l.join(func(f field) string { return fmt.Sprintf("\n%q: %s", strings.ToLower(f.name), f.at(f.scriptRead)) })
		return "&tengo.Map{Value: fields{" + entries + ",\n}}"
	}
	return l.join(func(f field) string { return f.at(f.scriptRead) })
}
