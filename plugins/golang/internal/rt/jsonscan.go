package rt

import (
	"encoding/json"
	"strings"
)

// jsonScanner reads JSON that is known to be valid.
type jsonScanner struct {
	data []byte
	next int
}

// peek moves to the next value, key or closing bracket, and returns its first byte.
func (s *jsonScanner) peek() byte {
	for strings.IndexByte(" \t\r\n,:", s.data[s.next]) >= 0 {
		s.next++
	}
	return s.data[s.next]
}

// more reports whether an array or object has another item, and if not moves past its end.
func (s *jsonScanner) more() bool {
	if c := s.peek(); c != ']' && c != '}' {
		return true
	}
	s.next++
	return false
}

// take moves past the next value, and returns its text.
func (s *jsonScanner) take() []byte {
	s.peek()
	start, depth := s.next, 0
	for ; s.next < len(s.data); s.next++ {
		c := s.data[s.next]
		switch {
		case depth == 0 && strings.IndexByte(" \t\r\n,:]}", c) >= 0:
			return s.data[start:s.next]
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case c == '"':
			for s.next++; s.data[s.next] != '"'; s.next++ {
				if s.data[s.next] == '\\' {
					s.next++
				}
			}
		}
	}
	return s.data[start:]
}

func unquote(quoted []byte) (text string) {
	_ = json.Unmarshal(quoted, &text) // the caller has seen that it is a string
	return text
}
