package rt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Package fmt answers %T and %p without asking the operand, so for a Box they
// are replaced by these private verbs.
const (
	verbType    = '\ue000'
	verbPointer = '\ue001'
)

func (b Box) text() string { return fmt.Sprint(b) }

// rewriteVerbs prepares a Printf call for the uses of a Box that its Format
// method never hears of: %T, %p, %w, a width or precision of *, and arguments that are left over.
func rewriteVerbs(format string, args []any) (string, []any) {
	args = slices.Clone(args)
	var out strings.Builder
	next, inVerb, reordered := 0, false, false
	for i, c := range format {
		switch {
		case !inVerb:
			inVerb = c == '%'
		case c == '%':
			inVerb = false
		case c == '[':
			reordered = true
			digits, _, _ := strings.Cut(format[i+1:min(i+12, len(format))], "]")
			if n, err := strconv.Atoi(digits); err == nil && n > 0 {
				next = n - 1
			}
		case strings.ContainsRune("+-# .]0123456789", c):
		default:
			inVerb = c == '*'
			if next++; next > len(args) {
				break
			}
			if verb := rewriteVerb(c, &args[next-1]); verb != c {
				out.WriteRune(verb)
				continue
			}
		}
		out.WriteString(runeAt(format, i, c))
	}
	if !inVerb && !reordered && next < len(args) {
		var extra []string
		for _, arg := range args[next:] {
			if arg == nil {
				extra = append(extra, "<nil>")
			} else {
				extra = append(extra, fmt.Sprintf("%s=%v", typeName(arg), arg))
			}
		}
		return out.String() + "%%!(EXTRA %s)", append(args[:next], strings.Join(extra, ", "))
	}
	return out.String(), args
}

// runeAt returns the bytes that range decoded as c, which may be one invalid byte.
func runeAt(s string, i int, c rune) string {
	if strings.HasPrefix(s[i:], string(c)) {
		return string(c)
	}
	return s[i : i+1]
}

func rewriteVerb(verb rune, arg *any) rune {
	b, ok := unbox(*arg)
	switch {
	case !ok:
	case verb == 'T':
		return verbType
	case verb == 'p':
		return verbPointer
	case verb == '*':
		*arg = b.V
	case verb == 'w' && b.T.Methods["Error"].Func.IsValid():
		*arg = ErrorProxy(b)
	}
	return verb
}
