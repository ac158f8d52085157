package main

import (
	"bytes"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/wire"
)

// target is a type that gets a method for each message.
type target struct {
	// receiver is the method's, and emit is the call that takes its wire.Builder.
	receiver, emit string
	// server is true if the target may send what only a server can.
	server bool
}

var (
	hostCalls   = target{receiver: "h *Host", emit: "emit(h, %s)"}
	serverCalls = target{receiver: "d Dest", emit: "d.sendBuilt(%s)", server: true}
)

// arrayTypes gives an array of numbers a type by its argument's name.
var arrayTypes = map[string]string{
	"pose": "Pose", "rates": "Pose", "xyzw": "Quat",
	"position": "Vec3", "point": "Vec3", "offset": "Vec3", "factors": "Vec3", "direction": "Vec3",
}

func goType(kind wire.Kind, name string) string {
	if typ := arrayTypes[name]; typ != "" && kind == wire.Floats {
		return "$" + typ
	}
	return map[wire.Kind]string{
		wire.Int: "int", wire.Float: "float64", wire.String: "string",
		wire.Bytes: "[]byte", wire.Ints: "[]int", wire.Floats: "[]float32",
	}[kind]
}

func (t target) methods(specs []client.Spec) string {
	var b bytes.Buffer
	for slot, spec := range slices.SortedFunc(slices.Values(specs), func(a, b client.Spec) int { return strings.Compare(a.Name, b.Name) }) {
		// The encoding is switched for a whole connection, and only a recorder starts a replay.
		if spec.Flags&client.ServerOnly != 0 && !t.server || spec.Name == wire.Binary || spec.Name == "client.replay" {
			continue
		}
		t.method(&b, spec, slot)
	}
	return b.String()
}

func (t target) method(b *bytes.Buffer, spec client.Spec, slot int) {
	f, err := wire.ParseFormat(spec.Format)
	names := strings.Fields(spec.Args)
	if err != nil || len(names) < len(f.Kinds()) {
		panic(fmt.Sprintf("%s: its format and argument names do not match: %v", spec.Name, err))
	}
	var params, ints, optional, optionalTypes []string
	array := "nil"
	build := fmt.Sprintf("wire.Build(%q)", spec.Name)
	for i, kind := range f.Kinds() {
		name, typ := names[i], goType(kind, names[i])
		if token.IsKeyword(name) {
			name += "Value"
		}
		if i < f.Required() {
			params, build = append(params, name+" "+typ), build+adder(typ, name)
			if values, ok := strings.CutPrefix(adder(typ, name), ".Vector("); ok && i == len(f.Kinds())-1 {
				array = "[]float64{" + strings.TrimSuffix(values, ")") + "}"
			} else if typ == "int" {
				ints = append(ints, name)
			}
		} else if name != "zero" { // which carries nothing
			optional, optionalTypes = append(optional, name), append(optionalTypes, typ)
		}
	}
	if strings.HasSuffix(spec.Format, "*") {
		optional, optionalTypes = append(optional, "any further arguments"), append(optionalTypes, "any")
	}
	method := goName(spec.Name)
	doc, body := fmt.Sprintf("%s is the message %s, which %s", method, spec.Name, spec.Help), fmt.Sprintf(t.emit, build)
	if len(optional) > 0 {
		typ := "any"
		if len(slices.Compact(optionalTypes)) == 1 {
			typ = optionalTypes[0]
		}
		params, doc = append(params, "optional ..."+typ), doc+" Optional: "+strings.Join(optional, ", ")+"."
		body = fmt.Sprintf("b := %s\nfor _, v := range optional {\nb%s\n}\n"+t.emit, build, adder(typ, "v"), "b")
	} else if !t.server && len(ints) > 0 && len(ints) <= 8 && (len(ints) == len(params) || len(ints) == len(params)-1 && array != "nil") {
		body = fmt.Sprintf("h.report(link(h).EmitNumbers(%d, %q, []int{%s}, %s))", slot, spec.Name, strings.Join(ints, ", "), array)
	}
	fmt.Fprintf(b, "\n%sfunc (%s) %s(%s) {\n%s\n}\n", comment(doc), t.receiver, method, strings.Join(params, ", "), body)
}

// adder returns the call of a wire.Builder's method that adds a variable of some type.
func adder(typ, name string) string {
	return strings.ReplaceAll(map[string]string{
		"int": ".Int(@)", "float64": ".Float(@)", "string": ".Text(@)", "[]byte": ".Bytes(@)",
		"[]int": ".Ints(@)", "[]float32": ".Floats(@)", "any": ".Values(@)",
		"$Vec3": ".Vector(@.X, @.Y, @.Z)", "$Quat": ".Vector(@.X, @.Y, @.Z, @.W)",
		"$Pose": ".Vector(@.X, @.Y, @.Z, @.Pitch, @.Roll, @.Spin)",
	}[typ], "@", name)
}

// goName turns look.pointSize into LookPointSize.
func goName(message string) (name string) {
	for part := range strings.SplitSeq(message, ".") {
		name += strings.ToUpper(part[:1]) + part[1:]
	}
	return name
}

func comment(text string) string {
	const width = 84
	lines := []string{"//"}
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "`", "")) {
		if len(lines[len(lines)-1])+len(word) >= width {
			lines = append(lines, "//")
		}
		lines[len(lines)-1] += " " + word
	}
	return strings.Join(lines, "\n") + "\n"
}
