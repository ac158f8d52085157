// Package guest is the boundary between the client and the code that it runs: the
// protocol, and the guest's side of it, which every engine shares.
//
// The protocol is messages in the binary encoding. The client makes calls,
// and may send many ahead. For each, the guest writes Begin, whatever the code
// did, and Done, so the client can fill in each call's place in the server's
// order. Most of that needs no answer. A question does, and while the guest waits
// for the Reply the client may nest further calls inside it. Whatever comes
// outside Begin and Done is from the code's own goroutines.
package guest

// Version is that of the protocol. A compiled plugin keeps the one that it was built with, so what
// docs/wasm.md says of a version is a promise. The client may send more, which a guest ignores.
const Version = 1

// What the client sends.
const (
	// Describe (name, format, argument names, waits, for servers only) is one row
	// of the table of messages. Start (repeatable) follows the last.
	Describe = "$describe"
	Start    = "$start"
	// Call (serial, Kind, Order, time) is followed by the call's message.
	Call = "$call"
	// Reply carries the answer to the latest open question.
	Reply = "$reply"
	// Abort (serial) asks for an outermost call to be cut short, and for a Report of where it is.
	Abort = "$abort"
	// Recall (serial) has the Ahead calls up to that one skipped, unless they have begun.
	Recall = "$recall"
)

// What a guest sends with no answer, besides the messages of the table that never wait.
const (
	// Hello (Version) is a guest's first message.
	Hello = "$hello"
	// Begin starts a call.
	Begin = "$begin"
	// Done (Outcome, error text) ends a call.
	Done = "$done"
	// Send (may be lost) is followed by a message for the server.
	Send = "$send"
	// Log (text) and Fail (text, key) are lines for the console. Errors with the same key, or with
	// none and the same text, are folded into one line.
	Log  = "$log"
	Fail = "$fail"
	// Report (text) is what an Abort or a ForProgram call has asked for.
	Report = "$report"
	// Want (event, on) says whether there is a hook for an event.
	Want = "$want"
	// Due (time) says when the next timer is; a negative time means never.
	Due = "$due"
	// Yield (Kind, name) gives up a name.
	Yield = "$yield"
	// Release (first ID) gives back a block of private IDs.
	Release = "$release"
	// Global (name) offers a word for completion.
	Global = "$global"
	// Home (folder) says where among a plugin's files its relative URLs start.
	Home = "$home"
	// Stop (text) says why the guest cannot go on. It is its last message.
	Stop = "$stop"
)

// A guest's questions.
const (
	// Emit is followed by a message that may wait or reach other code.
	Emit = "$emit"
	// Query is followed by a question about the world.
	Query = "$query"
	// Claim (Kind, name, skips stale messages) asks for a name. A refusal is answered by its cause.
	Claim = "$claim"
	// TakeIDs is answered by the first of a block of private IDs, and their count.
	TakeIDs = "$ids"
	// Invoke is followed by a message for a plugin's offered function, and
	// Function by one for a script's global function. Both are answered by
	// whether there was one.
	Invoke   = "$invoke"
	Function = "$function"
	// Import (importer, URL) is answered by a name and bytes, or by an error's text.
	Import = "$import"
)

// Kind says what a call's message is.
type Kind int

// The kinds of call.
const (
	// ForHandler is a message that is not in the table.
	ForHandler Kind = iota
	// ForOffer calls a function that a plugin offers to scripts.
	ForOffer
	// ForHook is an event, such as a frame or a key.
	ForHook
	// ForProgram is one of the messages that Program.Run takes.
	ForProgram
)

// Order says when a call runs.
type Order int

// The orders of call.
const (
	// Alone runs when the guest is idle.
	Alone Order = iota
	// Ahead follows an Alone or Ahead call that may not have ended. If any of
	// those was not taken, or gave up a name, it is skipped, so the client can route
	// it afresh.
	Ahead
	// Nested runs inside the latest open question.
	Nested
)

// Outcome says how a call ended.
type Outcome int

// The outcomes.
const (
	Declined Outcome = iota
	Taken
	// Skipped is an Ahead call that the code has not seen.
	Skipped
)

// The events that are not about input.
const (
	// FrameEvent (number, time, delta) runs timers, and then frame hooks.
	FrameEvent   = "frame"
	CommitEvent  = "commit"
	UnloadEvent  = "unload"
	UnknownEvent = "unknown"
)

// The messages for Program.Run.
const (
	// Ready is the first that a script scope gets. It needs no action.
	Ready = "ready"
	// Compile (package, then a name and bytes for each file of source) checks a plugin. It
	// is not run until Init. It gives the package's name with Global, and may give Home.
	Compile = "compile"
	Init    = "init"
	// RunScript (name, bytes, group), RunLine (text) and EvalLine (text) run a script or a line;
	// the last logs its value. Each is followed by the names that plugins offer.
	RunScript = "script"
	RunLine   = "line"
	EvalLine  = "eval"
	// CheckScript is RunScript, but only says whether the script would compile in a fresh scope.
	CheckScript = "check"
	// CallFunction (name, arguments) calls a script's global function. It is not
	// taken if there is none.
	CallFunction = "function"
	// StartProfile and EndProfile ask where the time between them goes, and SlowCode which parts of
	// the code run slowly, and why. A guest that takes one of the last two gives a Report.
	StartProfile = "profile"
	EndProfile   = "profiled"
	SlowCode     = "slow"
)
