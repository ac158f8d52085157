package glsl

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	end tokenKind = iota
	word
	number
	symbol
	// stray is a character that is an error only if the preprocessor keeps it.
	stray
)

type token struct {
	kind tokenKind
	text string
	line int
	// first is true at the start of a line, and spaced after a blank.
	first, spaced bool
	// from lists the macros that it came out of, which it cannot call again.
	from *expansion
}

// String names the token in an error.
func (t token) String() string {
	if t.kind == end {
		return "the end"
	}
	return quote(t.text)
}

func quote(text string) string { return strconv.Quote(text[:min(len(text), 60)]) }

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")
	// symbols has the longest first.
	symbols = strings.Fields("<<= >>= << >> <= >= == != && || ^^ ++ -- += -= *= /= %= &= |= ^= ## + - * / % < > = ! ~ & | ^ ? : ; , . ( ) [ ] { } #")
)

// joinLines removes each backslash that continues a line, and returns the offsets at which it did.
func joinLines(text string) (joined string, at []int) {
	parts, offset := strings.Split(lineEnds.Replace(text), "\\\n"), 0
	for _, part := range parts[:len(parts)-1] {
		offset += len(part)
		at = append(at, offset)
	}
	return strings.Join(parts, ""), at
}

func lex(source string) (tokens []token) {
	text, joins := joinLines(source)
	t := token{line: 1, first: true}
	for i := 0; i < len(text); {
		for len(joins) > 0 && joins[0] <= i {
			t.line, joins = t.line+1, joins[1:]
		}
		rest, n := text[i:], 1
		switch {
		case rest[0] == '\n':
			t.line, t.first = t.line+1, true
		case strings.IndexByte(" \t\v\f", rest[0]) >= 0:
		case strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			n = len(comment)
		case strings.HasPrefix(rest, "/*"):
			comment, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				fail(t.line, "a comment starts here and never ends")
			}
			t.line, n = t.line+strings.Count(comment, "\n"), len(comment)+4
		default:
			t.kind, n = scan(rest)
			t.text = rest[:n]
			tokens, t, i = append(tokens, t), token{line: t.line}, i+n
			continue
		}
		t.spaced, i = true, i+n
	}
	return tokens
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' }

// scan returns the kind and length of the token that text starts with.
func scan(text string) (kind tokenKind, n int) {
	switch c := text[0]; {
	case isLetter(c):
		for n < len(text) && (isLetter(text[n]) || isDigit(text[n])) {
			n++
		}
		return word, n
	case isDigit(c) || c == '.' && len(text) > 1 && isDigit(text[1]):
		hex := len(text) > 1 && text[1]|0x20 == 'x'
		for n = 1; n < len(text); n++ {
			c := text[n]
			if signed := (c == '+' || c == '-') && text[n-1]|0x20 == 'e' && !hex; !signed && c != '.' && !isLetter(c) && !isDigit(c) {
				break
			}
		}
		return number, n
	}
	for _, s := range symbols {
		if strings.HasPrefix(text, s) {
			return symbol, len(s)
		}
	}
	_, n = utf8.DecodeRuneInString(text)
	return stray, n
}

// cursor reads a list of tokens.
type cursor struct {
	tokens []token
	// line is that of the token that was read last.
	line    int
	nesting int
}

func (c *cursor) peek() token { return c.ahead(0) }

func (c *cursor) ahead(n int) token {
	if n >= len(c.tokens) {
		return token{line: c.line}
	}
	return c.tokens[n]
}

func (c *cursor) next() token {
	t := c.peek()
	if t.kind != end {
		c.tokens, c.line = c.tokens[1:], t.line
	}
	return t
}

// accept reads a token if it is the one given.
func (c *cursor) accept(text string) bool {
	return c.peek().text == text && c.next().kind != end
}

func (c *cursor) expect(text string) {
	if !c.accept(text) {
		c.fail("expected %q before %v", text, c.peek())
	}
}

func (c *cursor) fail(format string, args ...any) { fail(c.line, format, args...) }

// nest counts a level of recursion, until its result is called.
func (c *cursor) nest() func() {
	if c.nesting++; c.nesting > maxNesting {
		c.fail("it is nested deeper than the limit of %d", maxNesting)
	}
	return func() { c.nesting-- }
}
