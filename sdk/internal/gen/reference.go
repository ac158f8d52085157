package main

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/sdk/wire"
)

const introduction = `<!-- Generated from the table of messages by "make generate". Do not edit. -->
# Messages

Every message that a server can send, those that the client sends back, and what code can read and hear.
[The protocol](protocol.md) explains the encoding, the formats and staging.
Arguments in parentheses may be left out.

Code can send all but those marked *servers only*. In Go, ` + "`look.color` is `h.LookColor`; in a script it is `z.look.color`.\n"

// families are the sections of the page, by the prefix of their messages' names.
var families = []struct{ prefix, title, note string }{
	{"", "Base protocol", "Changes marked *staged* wait for the server's `next`."},
	{"client", "The session", ""},
	{"look", "Looks, motion and cameras", "All of these are staged. See [looks](look.md)."},
	{"hud", "HUD and picking", "See [the HUD](hud.md)."},
	{"fx", "Effects", "See [effects](fx.md)."},
	{"snd", "More on sound", "See [sound](sound.md)."},
}

func reference(table client.Table) []byte {
	b := bytes.NewBufferString(introduction)
	specs := slices.SortedFunc(slices.Values(table.Commands), func(a, b client.Spec) int { return strings.Compare(a.Name, b.Name) })
	for _, family := range families {
		fmt.Fprintf(b, "\n## %s\n\n", family.title)
		if family.note != "" {
			fmt.Fprintf(b, "%s\n\n", family.note)
		}
		b.WriteString("| Message | Format | Effect |\n|---|---|---|\n")
		for _, spec := range specs {
			if prefix, _, dotted := strings.Cut(spec.Name, "."); dotted && prefix == family.prefix || !dotted && family.prefix == "" {
				fmt.Fprintf(b, "| `%s` | `%s` | %s |\n", usage(spec), spec.Format, effect(spec))
			}
		}
	}
	b.WriteString("\n## From the client\n\n| Message | Format | Meaning |\n|---|---|---|\n")
	for _, spec := range table.Notices {
		fmt.Fprintf(b, "| `%s` | `%s` | %s |\n", usage(spec), spec.Format, effect(spec))
	}
	b.WriteString("\n## Queries\n\nWhat code can read. Where there is no answer, Go gets `false` and a script `undefined`.\n\n")
	b.WriteString("| In Go | In a script | Result | |\n|---|---|---|---|\n")
	for _, q := range table.Queries {
		result := parseFields(q.Result)
		fmt.Fprintf(b, "| `h.%s` | `z.%s(%s)` | `%s` | %s |\n", readName(q), scriptName(q), parseFields(q.Args).names(),
			cmp.Or(result.names(), q.Result), sentence(q.Help)+result.notes())
	}
	b.WriteString("\n## Events\n\nWhat code can have hooks for.\n\n| In Go | In a script | The hook gets | It runs |\n|---|---|---|---|\n")
	for _, e := range table.Events {
		args := parseFields(e.Args)
		fmt.Fprintf(b, "| `h.On%s` | `z.on_%s(f)` | `%s` | %s |\n", goName(e.Name), e.Name, args.names(), sentence(e.Help)+args.notes())
	}
	return b.Bytes()
}

// names lists the fields as a script sees them.
func (l fieldList) names() string {
	names := strings.ToLower(l.join(func(f field) string { return f.name }))
	if l.isRecord() {
		names = "{" + names + "}"
	}
	if l.repeats && names != "" {
		names = "[" + names + "]"
	}
	return names
}

// notes returns the comments on a struct's fields.
func (l fieldList) notes() (text string) {
	for line := range strings.Lines(l.members) {
		if note, ok := strings.CutPrefix(line, "//"); ok {
			text += strings.TrimSuffix(note, "\n")
		}
	}
	return text
}

func sentence(help string) string { return strings.ToUpper(help[:1]) + help[1:] }

func usage(spec client.Spec) string {
	f, _ := wire.ParseFormat(spec.Format) // the client has checked it
	words := append([]string{spec.Name}, strings.Fields(spec.Args)...)
	if first := 1 + f.Required(); first < len(words) {
		words[first] = "(" + words[first]
		words[len(words)-1] += ")"
	}
	return strings.Join(words, " ")
}

func effect(spec client.Spec) string {
	text := strings.ReplaceAll(sentence(spec.Help), " Staged.", " *Staged.*")
	if spec.Flags&client.PrimaryOnly != 0 {
		text += " *Primary only.*"
	}
	if spec.Flags&client.ServerOnly != 0 {
		text += " *Servers only.*"
	}
	return strings.ReplaceAll(text, "|", `\|`)
}
