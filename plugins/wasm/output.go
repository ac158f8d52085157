package wasm

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

const (
	// maxLine is the most bytes in a line for the console, and maxCrash in the cause of a crash.
	maxLine, maxCrash = 16 << 10, 4 << 10
)

// greeting is how every guest starts.
var greeting = fmt.Sprintf("%v\n%s\n", wire.Must(guest.Hello, guest.Version), wire.Binary)

// crashStarts are how Go begins to say why it ends.
var crashStarts = []string{"panic: ", "fatal error: ", "runtime: "}

// output passes the module's bytes to the client, and puts what it prints between them as messages.
type output struct {
	mu      sync.Mutex
	to      io.Writer
	encoder wire.Encoder
	// owed is what the module has yet to write of the greeting, which the client has had already.
	owed string
	// partial is the start of a line, and crash is standard error since it began to look like a crash.
	partial, crash []byte
}

func newOutput(to io.Writer) *output {
	o := &output{to: to, owed: greeting}
	o.encoder.Append(nil, wire.Must(wire.Binary))
	o.write([]byte(greeting))
	return o
}

// A failed write means that the client has gone, which input notices.
func (o *output) write(data []byte) { _, _ = o.to.Write(data) }

// insert sends a message whose header takes no number, since those are the module's to count.
func (o *output) insert(m wire.Message) { o.write(o.encoder.AppendOptional(nil, m)) }

func (o *output) tell(m wire.Message) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.insert(m)
}

// pass takes what the module writes to its pipe.
func (o *output) pass(data []byte) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	n := min(len(o.owed), len(data))
	if string(data[:n]) != o.owed[:n] {
		return fmt.Errorf("the first bytes that it writes must be %q", greeting)
	}
	o.owed = o.owed[n:]
	o.flush()
	if len(data) > n {
		o.write(data[n:])
	}
	return nil
}

// print takes what the module writes to standard output or error.
func (o *output) print(text []byte, isError bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for line := range bytes.Lines(text) {
		if o.crash != nil && !isError {
			o.flush()
		}
		if o.crash != nil {
			o.crash = append(o.crash, line[:min(len(line), maxCrash-len(o.crash))]...)
			continue
		}
		o.partial = append(o.partial, line[:min(len(line), maxLine)]...)
		switch {
		case isError && slices.ContainsFunc(crashStarts, func(start string) bool { return bytes.HasPrefix(o.partial, []byte(start)) }):
			o.crash, o.partial = o.partial[:min(len(o.partial), maxCrash)], nil
		case line[len(line)-1] == '\n' || len(o.partial) >= maxLine:
			o.flush()
		}
	}
}

// flush logs what has been held back: the module has gone on, so it was no crash.
func (o *output) flush() {
	for line := range bytes.Lines(append(o.crash, o.partial...)) {
		o.insert(wire.Must(guest.Log, strings.TrimSuffix(string(line[:min(len(line), maxLine)]), "\n")))
	}
	o.crash, o.partial = nil, nil
}

// lastWords returns what a module that has ended said of a crash, as far as the first goroutine's stack, or "".
func (o *output) lastWords() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	paragraphs := strings.Split(strings.TrimSpace(string(o.crash)), "\n\n")
	o.crash = nil
	o.flush()
	return strings.NewReplacer("\n\t", "\n        ", "\n", "\n    ").Replace(strings.Join(paragraphs[:min(len(paragraphs), 2)], "\n"))
}
