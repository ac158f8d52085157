package host_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/sdk/guest"
	"github.com/zstar-go/zstar/sdk/wire"
)

// broken returns a guest that loads properly and claims "go". When that comes it stops
// reading, and says something, once or for ever. The client takes text from a guest too.
func broken(once, forever string) func(io.ReadWriter) {
	return func(pipe io.ReadWriter) {
		in := wire.NewReader(pipe)
		for m, err := in.Read(); err == nil && m.Name() != "go"; m, err = in.Read() {
			switch m.Name() {
			case guest.Compile:
				fmt.Fprint(pipe, "$hello 1\n$begin\n$global bad\n$done 1\n")
			case guest.Init:
				fmt.Fprint(pipe, "$begin\n$claim 0 go\n$ids\n$done 1\n")
			}
		}
		_, err := io.WriteString(pipe, once)
		for err == nil && forever != "" {
			_, err = io.WriteString(pipe, strings.Repeat(forever, 100))
		}
	}
}

func goodPlugin(l *guest.Link) {
	handle(l, "hop", func(m wire.Message) { emit(l, "object", m.Int(0), 1, []int{}) })
}

func TestAGuestThatBreaksTheConversationIsStoppedAlone(t *testing.T) {
	const protocol, slow, begin = "no guest should", "took longer than the limit", "$begin\nobject 5 1 []\nobject -1 1 []\n"
	for name, c := range map[string]struct{ once, forever, cause string }{
		"hangs up":                  {begin, "", "its process ended"},
		"hangs up before beginning": {"object 5 1 []\n", "", "its process ended"},
		"hangs up in a question":    {begin + "$query\n", "", "its process ended"},
		"hangs up in a send":        {begin + "$send\n", "", "its process ended"},
		"hangs up in a frame":       {begin + "client.binary\n\x7fab", "", "its process ended"},
		"ends before it begins":     {"$done 1\n", "\n", protocol},
		"begins twice":              {begin + "$begin\n", "\n", protocol},
		"speaks as the client":      {begin + "$call 1 0 0 0\n", "\n", protocol},
		"emits next":                {begin + "next\n", "\n", protocol},
		"emits the unknown unasked": {begin + "hop 5\n", "\n", protocol},
		"imports from nowhere":      {begin + "$import x y\n", "\n", protocol},
		"writes nonsense":           {begin + "object [[\n", "\n", "object"},
		"claims a huge frame":       {begin + "client.binary\n\xff\xff\xff\xff\x0f", "\n", "larger than the limit"},
		"never ends a line":         {begin, strings.Repeat("x", 1000), "larger than the limit"},
		"calls itself":              {begin, "$emit\ngo\n$begin\n", "its messages loop"},
		"floods the console":        {begin, "$log x\n", "flooded the console"},
		"asks and does not read":    {begin, "$query\nposes b\"" + strings.Repeat("AAAA", 10_000) + "\"\n", "does not read"},
		"never ends the call":       {begin, "$due 1\n", slow},
		"only writes blank lines":   {begin, "\n", slow},
		"reads the scene for ever":  {begin, "$query\nobjects\n", slow},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, plugins{"good": goodPlugin})
			r.fake = broken(c.once, c.forever)
			r.Send("loadPlugin p.go bad\nloadPlugin p.go good")
			limit := func(d time.Duration) { r.Client.Do(func() { r.host.Limits.Call = d }) }
			if c.cause == slow {
				limit(100 * time.Millisecond)
			}
			r.Send("object 1 1 []\ngo")
			limit(time.Minute)
			r.Send("hop 2\nnext")
			r.WantErrors(c.cause)
			r.Want("code", `[{"handles":["hop"],"name":"plugin good"}]`)
			r.Want("objects", `{"1":{"mesh":1,"pose":[0,0,0,0,0,0]},"2":{"mesh":1,"pose":[0,0,0,0,0,0]}}`)
		})
	}
}

func TestAGuestOfAnotherVersionIsRefused(t *testing.T) {
	for first, cause := range map[string]string{
		"$hello 2": "it speaks version 2 of the guest protocol, and this client speaks version 1",
		"$begin":   `guest protocol: no guest should send "$begin" here`,
	} {
		r := newRig(t, nil)
		r.fake = func(pipe io.ReadWriter) {
			fmt.Fprintln(pipe, first)
			_, _ = io.Copy(io.Discard, pipe)
		}
		r.Send("loadPlugin p.go p")
		r.WantErrors("loadPlugin: p.go: plugin p was stopped: " + cause)
		r.Want("code", "[]")
	}
}

func TestAGuestCannotSkipAMessageForEver(t *testing.T) {
	r := newRig(t, nil)
	r.fake = func(pipe io.ReadWriter) {
		in := wire.NewReader(pipe)
		for m, err := in.Read(); err == nil; m, err = in.Read() {
			fmt.Fprint(pipe, map[string]string{
				guest.Compile: "$hello 1\n$begin\n$global bad\n$claim 0 go\n$done 1\n", guest.Init: "$begin\n$done 1\n", "go": "$begin\n$done 2\n",
			}[m.Name()])
		}
	}
	r.Send("loadPlugin p.go bad\n" + strings.Repeat("go\n", 50))
	r.WantErrors(`unknown message "go" (50 times)`)
}

func TestRandomTalkFromAGuestCostsOnlyThatGuest(t *testing.T) {
	words := strings.Split(`$begin|$begin|$done 1|$done 0|$done 2|$done 1 oops|$done 1;$begin|$done 0;$begin|$done 2;$begin|$send;x|$send;client.binary|$log x|$fail x|
$want frame 1|$want commit 1|$want unload 1|$want unknown 1|$want unknown 0|$due 0|$due 1e300|$yield 0 go|$yield 0 hop|$release -1|$release -1025|$release 7|
$global x|$claim 0 go|$claim 0 hop|$claim 9 x|$claim|$ids|$query;objects|$query;x|$emit;go|$emit;hop 5|$emit;next|$emit;decontact|$emit;$done 1|
$emit;objectDef std:cube -1|$emit;loadPlugin p.go good|$invoke;go|$function;go|object -1 1 []|object -9999999 1 []|rm obj 5|hold|object`, "|")
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		talk := "$begin\n"
		for range 25 {
			talk += strings.ReplaceAll(words[2*random.IntN(2)+random.IntN(len(words)-2)], ";", "\n") + "\n"
		}
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := newRig(t, plugins{"good": goodPlugin})
			r.fake = broken(talk, "")
			r.Send("loadPlugin p.go bad\nloadPlugin p.go good\nobject 1 1 []\ngo\ngo\nhop 3\ngo\nnext\ngo")
			r.Client.Do(func() { r.Client.WaitFor(func() bool { return strings.Contains(r.host.Describe()[0], "stopped") }) })
			r.Send("loadPlugin p.go good\nhop 2\nnext")
			if objects := r.Dump("objects"); r.Dump("objects/1") == "" || r.Dump("objects/2") == "" || strings.Contains(objects+r.Dump("meshes"), `"-`) {
				t.Errorf("after\n%s\nthe objects are %s, and the errors %q", talk, objects, r.Lines(console.Error))
			}
		})
	}
}
