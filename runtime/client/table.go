package client

import (
	"fmt"
	"strings"

	"github.com/zstar-go/zstar/sdk/wire"
)

// Table describes everything that passes between the client, its servers and their code.
// Modules add its rows. From it come the checks of arguments, completion, and (by "make
// generate") the SDK's typed calls, the script functions and the reference page.
type Table struct {
	// Commands come from a server or its code, and Notices go from the client to a server.
	Commands, Notices []Spec
	Queries           []Query
	Events            []Event
}

// Flags say how a message may be used.
type Flags int

// The flags.
const (
	// PrimaryOnly messages are refused from contacts and their code.
	PrimaryOnly Flags = 1 << iota
	// ServerOnly messages are refused from code.
	ServerOnly
	// Waits marks a handler that may release the lock: it runs code, or waits
	// for the network or a frame. No other handler may.
	Waits
	// RunsCode marks a handler that calls a guest, so code that emits the message can loop.
	RunsCode
	// Staged messages wait for a next, which their Help is made to say. All of look.* do without the flag.
	Staged
	// Tween marks a message that starts or stops a change over time.
	Tween
)

// Spec describes a message.
type Spec struct {
	Name string
	// Format is as wire.ParseFormat reads it.
	Format string
	// Args names the arguments, separated by spaces. Each is a Go identifier.
	Args string
	// Help is a sentence or two that start with a verb: "removes all objects."
	Help  string
	Flags Flags
}

// New returns a notice for Server.Send. It panics if the values do not fit its format, which is a bug.
func (s *Spec) New(values ...any) wire.Message {
	m := wire.Must(s.Name, values...)
	format, err := wire.ParseFormat(s.Format)
	if err == nil {
		err = format.Conform(wire.Clone(m))
	}
	if err != nil {
		panic(fmt.Sprintf("%s: %v", s.Name, err))
	}
	return m
}

// isURL reports whether an argument is a URL that the client loads.
func (s *Spec) isURL(i int) bool {
	if !strings.Contains(s.Args, "url") {
		return false
	}
	names := strings.Fields(s.Args)
	return i < len(names) && names[i] == "url"
}

// Handler is a message and what to do about it.
type Handler struct {
	Spec
	// Func is only called with arguments that fit the format. Its error is
	// reported with the message's place and name.
	Func func(*Call) error

	format wire.Format
}

// Query is a question that code can ask. In Go it is h.ReadName, and in a script z.read.name.
//
// Args, Result and an Event's Args are written as in Go, with these types: int, float64, float32,
// bool, string, Vec3, Pose, []Pose, []ID, []float32, []int32 and Stored. Values are as for wire.New, but IDs are packed
// with guest.PackIDs.
type Query struct {
	Name string
	// Args is a list of parameters, such as "object int".
	Args string
	// Result is one type, or a struct type with a value for each field. It may also be
	// []string, []float32 or a slice of a struct type, with the values of one element after another.
	Result string
	// Optional is true if there may be no answer, for which Func returns nil.
	Optional bool
	// Verb is true for a name that needs no "read" before it. Type, if given, names the result's struct.
	Verb bool
	Type string
	// Waits is true if Func may release the lock.
	Waits bool
	// Help is a sentence or two that start with a verb: "returns the camera's pose."
	Help string
	// Func answers the question, which is the Call's message.
	Func func(*Call) []any
}

// Event is something that code can have a hook for. In Go it is h.OnName, and in a script z.on_name.
type Event struct {
	Name string
	// Args is the hook's parameters, or a struct type for its only one. A parameter
	// named _ is not passed on.
	Args string
	// Help continues "OnName has f run": "when a key goes down or up."
	Help string
}

// New returns the event as a message for Client.Raise.
func (e *Event) New(values ...any) wire.Message { return wire.Must(e.Name, values...) }

// The notices that the core sends.
var (
	helloNotice = &Spec{
		Name: "hello", Format: "s", Args: "words",
		Help: "is the first message to a primary. The string is `zstar/1` and then words: `path=` from the URL, the extensions (`client look hud fx snd`), and `sdk=1`, or `nocode` if the user has turned code off.",
	}
	ollehNotice = &Spec{Name: "olleh", Format: "s", Args: "words", Help: "is `hello` for a contact."}
	byeNotice   = &Spec{Name: "bye", Format: "#", Help: "is the last message."}

	loadedNotice = &Spec{
		Name: "client.loaded", Format: "s", Args: "url",
		Help: "says that an asset or code has loaded. The URL is as the server gave it, but a `data:` URL is cut after 256 bytes and ends in `…`.",
	}
	failedNotice = &Spec{Name: "client.failed", Format: "ss", Args: "url cause", Help: "says that a load or a link has failed, with the URL as for `client.loaded`."}
	errorNotice  = &Spec{
		Name: "client.error", Format: "s", Args: "text",
		Help: "says what was wrong with a message, asset, link or code. It tells nothing of a [foreign file](urls.md#origins). After 64 KiB of errors, 4 KiB a second are sent.",
	}
)
