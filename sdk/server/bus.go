package server

import (
	"bytes"
	"context"
	"encoding/binary"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"time"

	"github.com/zstar-go/zstar/sdk/wire"
)

// Bus links one world to its gateways. Package cluster has one. It keeps the order of what a
// sender publishes, but may lose some. Any goroutine may use it.
type Bus interface {
	// MaxPayload is the most bytes in one message.
	MaxPayload() int
	Publish(subject string, data []byte) error
	// Subscribe has f called for each message, one at a time, until stop is. For a request, it returns the answer.
	Subscribe(subject string, f func(data []byte) []byte) (stop func(), err error)
	Request(subject string, data []byte) ([]byte, error)
}

// The subjects: from the world to all gateways, from them to it, and their requests for its files.
const subjectDown, subjectUp, subjectFiles = "down", "up", "files"

const (
	// Each side says something every heartbeat, and is given up after silence.
	heartbeat, silence = time.Second, 10 * time.Second
	// maxUnpublished is how many bytes can wait for a bus. More are dropped, which the other side notices.
	maxUnpublished = 512 << 20
	busVersion     = 1
)

// A turn on the bus is messages in the binary encoding. Those named by an op are commands.
// One of the first group, with a client's number or 0, says where the messages after it go.
const (
	opAll, opUnreliable, opInit = "$all", "$unreliable", "$init"
	opTo, opUnreliableTo        = "$to", "$unreliableTo"
	opKeep                      = "$keep" // in Init, for later joiners only
	opCopy                      = "$copy" // opKeep for the gateway that has just attached
	opFrom                      = "$from" // to the world

	opPlain = "$plain" // the next message is no command, though it starts with $

	// From the world.
	opAttached = "$attached" // gateway
	opUnknown  = "$unknown"  // gateway: it must attach anew
	opForget   = "$forget"   // Init starts afresh
	opWelcome  = "$welcome"  // gateway, its number for the client, the world's, binary
	opRefuse   = "$refuse"   // gateway, its number for the client, why
	opWorld    = "$world"    // client: send it Init
	opClose    = "$close"    // client

	// From a gateway, with its own numbers for clients.
	opAttach   = "$attach"   // world
	opJoin     = "$join"     // client, words, is a contact, address
	opLeave    = "$leave"    // client, reason
	opIdentity = "$identity" // client, key
	opLink     = "$link"     // client, round trip, is behind
)

// packetHeader starts each message on the bus. A turn takes as many as it needs.
type packetHeader struct {
	Version uint8
	// Sender is new for each run of a world, and each time that a gateway attaches.
	Sender int64
	// Number counts its packets, and Reliable those of its turns that must not be lost, up to this one.
	Number, Reliable        uint64
	First, Last, IsReliable bool
	// Clock is the sender's.
	Clock float64
}

// publisher gathers a turn, and publishes it from a goroutine of its own. It needs the server's lock.
type publisher struct {
	header  packetHeader
	bus     Bus
	turn    []byte
	encoder wire.Encoder
	// op and client are where the last message went.
	op        string
	client    int
	published int64

	packets chan []byte
	waiting atomic.Int64
	done    chan struct{}
}

func newPublisher(bus Bus, subject string) *publisher {
	p := &publisher{header: packetHeader{Version: busVersion, Sender: newSender()}, bus: bus, packets: make(chan []byte, 1<<16), done: make(chan struct{})}
	go func() {
		defer close(p.done)
		for packet := range p.packets {
			if packet == nil {
				return
			}
			_ = bus.Publish(subject, packet) // the other side notices a loss
			p.waiting.Add(-int64(len(packet)))
		}
	}()
	return p
}

func newSender() int64 { return 1 + rand.Int64N(1<<53) }

func (p *publisher) append(m wire.Message) {
	if len(p.turn) == 0 {
		p.turn = p.encoder.Append(p.turn, wire.Must(wire.Binary))
	}
	p.turn = p.encoder.Append(p.turn, m)
}

func (p *publisher) command(op string, args ...any) {
	p.append(wire.Must(op, args...))
	p.op, p.header.IsReliable = "", true
}

func (p *publisher) record(op string, client int, m wire.Message) {
	if op != p.op || client != p.client {
		p.append(wire.Must(op, client))
		p.op, p.client = op, client
	}
	if strings.HasPrefix(m.Name(), "$") {
		p.append(wire.Must(opPlain))
	}
	p.append(m)
	p.header.IsReliable = p.header.IsReliable || op != opUnreliable && op != opUnreliableTo
}

// publish ends the turn. An empty one is a heartbeat.
func (p *publisher) publish(clock float64) {
	h := &p.header
	if h.Clock, h.First = clock, true; h.IsReliable {
		h.Reliable++
	}
	room := max(1, min(p.bus.MaxPayload(), 256<<10)-binary.Size(h))
	for rest := p.turn; h.First || len(rest) > 0; h.First = false {
		n := min(len(rest), room)
		h.Number, h.Last = h.Number+1, n == len(rest)
		packet, _ := binary.Append(nil, binary.LittleEndian, h) // which has a fixed size
		packet, rest = append(packet, rest[:n]...), rest[n:]
		if p.waiting.Load() < maxUnpublished && len(p.packets) < cap(p.packets)-1 {
			p.waiting.Add(int64(len(packet)))
			p.published += int64(len(packet))
			p.packets <- packet
		}
	}
	if p.turn, p.encoder, p.op, h.IsReliable = p.turn[:0], (wire.Encoder{}), "", false; cap(p.turn) > 1<<20 {
		p.turn = nil
	}
}

// close waits a moment for what has been published to go out. It needs no lock.
func (p *publisher) close() {
	p.packets <- nil
	select {
	case <-p.done:
	case <-time.After(stopTime):
	}
}

func parsePacket(packet []byte) (h packetHeader, data []byte, ok bool) {
	n, err := binary.Decode(packet, binary.LittleEndian, &h)
	return h, packet[n:], err == nil && h.Version == busVersion
}

// assembler puts one sender's turns together.
type assembler struct {
	number, reliable uint64
	partial          []byte
	started          bool
}

// add returns a turn when it is whole. gap is true if a reliable one before it was lost.
func (a *assembler) add(h packetHeader, data []byte) (turn []byte, gap bool) {
	if h.First {
		a.partial, a.started = nil, true
	} else if h.Number != a.number+1 {
		a.partial, a.started = nil, false
	}
	if a.number = h.Number; a.started {
		a.partial = append(a.partial, data...)
	}
	if !h.Last || !a.started {
		return nil, false
	}
	if h.IsReliable {
		a.reliable++
	}
	turn, gap = a.partial, a.reliable != h.Reliable
	a.reliable, a.partial, a.started = h.Reliable, nil, false
	return turn, gap
}

// readTurn calls command for each command, and message for each other message, with where it goes.
func readTurn(turn []byte, command func(wire.Message), message func(op string, client int, m wire.Message)) {
	op, client, plain := "", 0, false
	readAll(bytes.NewReader(turn), func(m wire.Message) {
		if plain || !strings.HasPrefix(m.Name(), "$") {
			plain = false
			message(op, client, m)
			return
		}
		switch m.Name() {
		case opPlain:
			plain = true
		case opAll, opUnreliable, opInit, opTo, opUnreliableTo, opKeep, opCopy, opFrom:
			op, client = m.Name(), m.Int(0)
		default:
			command(m)
		}
	})
}

// beat calls f as a callback at each heartbeat, from now until ctx ends.
func (s *Server) beat(ctx context.Context, f func()) {
	for ctx.Err() == nil {
		s.Do(f)
		select {
		case <-ctx.Done():
		case <-time.After(heartbeat):
		}
	}
}
