package settings

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/zstar-go/zstar/runtime/disk/safefile"
)

// SaveBinding writes one control's bindings to the file, or removes them if they
// are nil. The rest of the file stays as it is now, and a file with a mistake is
// not touched. It leaves s alone, so it needs no lock.
func (s *Settings) SaveBinding(control string, bindings []Binding) error {
	if s.path == "" {
		return errors.New("there is no settings file")
	}
	return safefile.Update(s.path, func() (io.WriterTo, error) {
		text, err := s.withBinding(control, bindings)
		return strings.NewReader(text), err
	})
}

// withBinding returns the file's present text with one control's bindings changed.
func (s *Settings) withBinding(control string, bindings []Binding) (string, error) {
	text, err := read(s.path)
	if err != nil {
		return "", err
	}
	if strings.TrimSpace(text) == "" {
		text = fmt.Sprintf("version = %d\n", version)
	}
	want, got := Default(), Default()
	want.path, got.path = s.path, s.path
	entries, err := want.parse(text)
	if err != nil {
		return "", err
	}
	if want.Bindings[control] = bindings; bindings == nil {
		delete(want.Bindings, control)
	}
	text = rewrite(text, entries, control, bindings)
	if _, err := got.parse(text); err != nil || !reflect.DeepEqual(got, want) {
		return "", fmt.Errorf("%s: bindings can only be saved in a [%s] table, one to a line", s.path, bindingsTable)
	}
	return text, nil
}

var bindingsHeader = regexp.MustCompile(`^\x{feff}?\s*\[\s*["']?` + bindingsTable + `["']?\s*\]`)

// rewrite edits the file's text, since encoding it again would lose its comments.
func rewrite(text string, entries []entry, control string, bindings []Binding) string {
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if !strings.HasSuffix(text, "\n") {
		text += newline
	}
	words := make([]string, len(bindings))
	for i, b := range bindings {
		words[i] = strconv.Quote(b.String())
	}
	value := "[" + strings.Join(words, ", ") + "]"
	lines := strings.SplitAfter(text, "\n")

	if i := slices.IndexFunc(entries, func(e entry) bool { return e.key == bindingsPrefix+control }); i >= 0 {
		first := max(0, entries[i].line-1)
		key, kept, count := splitEntry(lines[first:])
		switch {
		case bindings == nil:
		case len(kept) == 0:
			kept = []string{key + "= " + value}
		default:
			kept[0] = key + "= " + value + " " + kept[0]
		}
		for i := range kept {
			kept[i] += newline
		}
		return strings.Join(slices.Replace(lines, first, first+count, kept...), "")
	}
	if bindings == nil {
		return text
	}
	line := toml.Key{control}.String() + " = " + value + newline
	if i := slices.IndexFunc(lines, bindingsHeader.MatchString); i >= 0 {
		return strings.Join(slices.Insert(lines, i+1, line), "")
	}
	return text + newline + "[" + bindingsTable + "]" + newline + line
}

// splitEntry takes apart the binding at the start of lines: its key as it is
// written, its comments, and how many lines it has.
func splitEntry(lines []string) (key string, comments []string, count int) {
	for i, c := range lines[0] {
		if c == '=' && isTOML(lines[0][:i]+"=0") {
			key = lines[0][:i]
			break
		}
	}
	for count < len(lines) && (count == 0 || !isTOML(strings.Join(lines[:count], ""))) {
		// No input has a # in its name.
		if _, comment, ok := strings.Cut(strings.TrimPrefix(lines[count], key+"="), "#"); ok {
			comments = append(comments, "#"+strings.TrimRight(comment, "\r\n"))
		}
		count++
	}
	return key, comments, count
}

func isTOML(text string) bool { return toml.Unmarshal([]byte(text), new(any)) == nil }
