package client

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/sdk/wire"
)

// A recording is one stream: every server's messages in the order in which they took
// effect, and between them the client's own events. docs/recording.md has the format.
const (
	recordingFormat = 2
	// replayMessage starts the stream, and is the name of each event. No server's message
	// can pass for an event, since those with this name are not recorded.
	replayMessage = "client.replay"

	eventBlank  = "blank"  // the user starts a visit
	eventJoin   = "join"   // server, is the primary, replaces the one that has just left
	eventFrom   = "from"   // server: whose the following messages are
	eventEnd    = "end"    // server: its input has ended
	eventLeave  = "leave"  // server
	eventReload = "reload" // server, URL: its code was saved
	eventFrame  = "frame"  // microseconds since the last, unless that was exactly 1/60 s
)

// unrecorded messages are about the stream or lead to events, which stand for them.
var unrecorded = []string{"primary", "contact", "decontact", replayMessage, "client.wait", "client.challenge", wire.Binary}

// Recorder writes a session to a folder that plays it again. The client calls its
// unexported methods, which do nothing on a nil Recorder.
type Recorder struct {
	client  *Client
	dir     string
	file    *os.File
	out     *wire.Writer
	archive *asset.ArchiveWriter
	servers int
	// current is the server whose message was written last.
	current *track
	stopped bool

	// Files arrive without the client's lock.
	mu       sync.Mutex
	err      error
	reported bool
}

// recordingRole is what a server has to do with recordings. All of it is unset for most.
type recordingRole struct {
	// track is its part in the recording that is being made.
	track *track
	// plays is true for a recording's file, and replayed is set for the servers in it.
	plays    bool
	replayed *replayed
	format1  *format1
}

// track is one server's part in a recording.
type track struct {
	number int
	// requests counts how often it has named each URL.
	requests map[asset.ArchiveKey]int
	// unfinished is the message that is being handled, if frames can pass meanwhile.
	unfinished wire.Message
}

func newTrack(number int) *track { return &track{number: number, requests: map[asset.ArchiveKey]int{}} }

func (t *track) nextKey(ref string) asset.ArchiveKey {
	key := asset.RequestKey(t.number, ref)
	t.requests[key]++
	key.Repeat = t.requests[key] - 1
	return key
}

// Record records every server that joins from now on into dir, which must be new or empty.
func (c *Client) Record(dir string) (*Recorder, error) {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return nil, fmt.Errorf("cannot record into %s: it is not empty", dir)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	c.recorder = &Recorder{client: c, dir: dir}
	return c.recorder, nil
}

// create makes the files. It waits for the first server, so that a world which cannot be
// opened leaves the folder empty for the next try.
func (r *Recorder) create() (err error) {
	if r.file, err = os.Create(filepath.Join(r.dir, "world.zstar")); err != nil {
		return err
	}
	r.out = wire.NewWriter(r.file)
	r.archive, err = asset.CreateArchive(r.dir)
	return err
}

// Err returns the error, already reported, that spoilt the recording. Once the client
// is closed it is final. It needs no lock.
func (r *Recorder) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

// fail keeps the first error, for the next frame to report. It needs no lock.
func (r *Recorder) fail(err error) {
	if err != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.err = cmp.Or(r.err, fmt.Errorf("the recording is incomplete: %w", err))
	}
}

func (r *Recorder) running() bool { return r != nil && r.servers > 0 && !r.stopped }

func (r *Recorder) event(name string, values ...any) {
	r.fail(r.out.Write(wire.Must(replayMessage, append([]any{name}, values...)...)))
}

func (r *Recorder) blank() {
	if r.running() {
		r.event(eventBlank)
	}
}

func (r *Recorder) join(s *Server) {
	if r == nil || r.stopped {
		return
	}
	if r.servers == 0 {
		if r.fail(r.create()); r.Err() != nil {
			r.stopped = true
			r.report()
			return
		}
		r.fail(r.out.Write(wire.Must(replayMessage, recordingFormat, cmp.Or(s.Origin().Host, "local"))))
		r.fail(r.out.Write(wire.Must(wire.Binary)))
	}
	r.servers++
	s.track = newTrack(r.servers)
	r.event(eventJoin, r.servers, s == r.client.primary, s.lost != nil)
}

// note writes an event of a server's.
func (r *Recorder) note(s *Server, name string, values ...any) {
	if r.running() && s.track != nil {
		r.event(name, append([]any{s.track.number}, values...)...)
	}
}

func (r *Recorder) leave(s *Server) {
	r.finish(s)
	r.note(s, eventLeave)
	s.track = nil
}

// begin writes a message that is about to be handled. One that runs code or waits has its
// effect only after the frames that pass meanwhile, so finish writes that.
func (r *Recorder) begin(s *Server, m wire.Message) {
	if !r.running() || s.track == nil || slices.Contains(unrecorded, m.Name()) {
		return
	}
	spec := r.client.Spec(m.Name())
	if m = withoutSecrets(m, spec); spec == nil || spec.Flags&Waits != 0 && m.Name() != "next" {
		s.track.unfinished = wire.Clone(m)
	} else {
		r.write(s.track, m)
	}
}

func (r *Recorder) finish(s *Server) {
	if t := s.track; r.running() && t != nil && t.unfinished.Name() != "" {
		r.write(t, t.unfinished)
		t.unfinished = wire.Message{}
	}
}

// Unrecord leaves a server's message out of the recording, because code has skipped it.
func (c *Call) Unrecord() {
	if t := c.Server.track; t != nil && c.FromServer() {
		t.unfinished = wire.Message{}
	}
}

func (r *Recorder) write(t *track, m wire.Message) {
	if t != r.current {
		r.current = t
		r.event(eventFrom, t.number)
	}
	r.fail(r.out.Write(m))
}

// withoutSecrets takes passwords out of any URL in a message, and hides the queries of those that
// the client loads. The archive knows a request by the same spelling.
func withoutSecrets(m wire.Message, spec *Spec) wire.Message {
	var values []any
	for i := range m.Len() {
		if m.Kind(i) != wire.String {
			continue
		}
		text := m.Text(i)
		clean := asset.StripCredentials(text)
		if spec != nil && spec.isURL(i) || m.Name() == "config" && strings.HasPrefix(text, "base=") {
			clean = asset.Anonymize(text)
		}
		if clean == text {
			continue
		}
		for len(values) < m.Len() {
			values = append(values, m.Value(len(values)))
		}
		values[i] = clean
	}
	if values == nil {
		return m
	}
	return wire.Must(m.Name(), values...)
}

// frame writes a frame, and all before it. Only whole messages reach the file, so a
// recording that a crash cuts short still plays.
func (r *Recorder) frame(delta float64) {
	if !r.running() {
		return
	}
	if delta == 1.0/frameRate {
		r.event(eventFrame)
	} else {
		r.event(eventFrame, int(math.Round(delta*1e6)))
	}
	r.fail(r.out.Flush())
	r.report()
}

// addFile needs no lock.
func (r *Recorder) addFile(key asset.ArchiveKey, code asset.Code, failure error) {
	r.fail(r.archive.Add(key, code, failure))
}

// NoteReload records that the code which the server loaded from a URL has been saved and loaded again.
func (s *Server) NoteReload(ref string) { s.client.recorder.note(s, eventReload, asset.Anonymize(ref)) }

// stop ends the recording before the servers leave, so that a replay ends as the session did.
func (r *Recorder) stop() {
	if r.running() {
		r.stopped = true
		r.fail(errors.Join(r.out.Flush(), r.file.Close(), r.archive.Close()))
		r.report()
	}
}

func (r *Recorder) report() {
	if err := r.Err(); err != nil && !r.reported {
		r.reported = true
		r.client.user.NewCall("").Report(err)
	}
}
