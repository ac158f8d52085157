package wasm

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	wasi "github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

const wasiModule = wasi.ModuleName

// A module's descriptors. It can open no others.
const stdin, stdout, stderr, pipeFD = 0, 1, 2, 3

// errno is a result, as WASI preview 1 numbers them.
type errno uint64

const (
	success       errno = 0
	wouldBlock    errno = 6
	badDescriptor errno = 8
	invalid       errno = 28
	unsupported   errno = 58
)

// system has the calls of WASI that are about descriptors and waiting. Wazero's own serve for the
// rest, and have been given no files or sockets.
type system struct {
	in          *input
	out         *output
	nonblocking bool
}

// memory is a module's, during a call of the system.
type memory struct{ api.Memory }

// at returns a view of some bytes. Any that the module does not have end it, as its own reading them would.
func (m memory) at(address, size uint32) []byte {
	data, ok := m.Read(address, size)
	if !ok {
		panic(errors.New("it gave the system an address outside its memory"))
	}
	return data
}

// array returns count items of a size.
func (m memory) array(address, count, size uint32) []byte {
	return m.at(address, uint32(min(uint64(count)*uint64(size), math.MaxUint32)))
}

var order = binary.LittleEndian

func addSystem(ctx context.Context, engine wazero.Runtime, s *system) error {
	builder := engine.NewHostModuleBuilder(wasiModule)
	wasi.NewFunctionExporter().ExportFunctions(builder)
	for _, f := range []struct {
		name string
		args int
		call func(memory, [4]uint32) errno
	}{
		{"fd_read", 4, s.read}, {"fd_write", 4, s.write}, {"poll_oneoff", 4, s.poll},
		{"fd_fdstat_get", 2, s.stat}, {"fd_fdstat_set_flags", 2, s.setFlags},
	} {
		integer := []api.ValueType{api.ValueTypeI32}
		builder.NewFunctionBuilder().WithGoModuleFunction(api.GoModuleFunc(func(_ context.Context, m api.Module, stack []uint64) {
			var args [4]uint32
			for i, value := range stack[:f.args] {
				args[i] = uint32(value)
			}
			stack[0] = uint64(f.call(memory{m.Memory()}, args))
		}), slices.Repeat(integer, f.args), integer).Export(f.name)
	}
	_, err := builder.Instantiate(ctx)
	return err
}

// transfer calls move with each buffer of an fd_read or fd_write, and stores the total of its results.
func transfer(m memory, args [4]uint32, move func([]byte) int) errno {
	total := 0
	for vector := range slices.Chunk(m.array(args[1], args[2], 8), 8) {
		buffer := m.at(order.Uint32(vector), order.Uint32(vector[4:]))
		n := move(buffer)
		if total += n; n < len(buffer) {
			break
		}
	}
	order.PutUint32(m.at(args[3], 4), uint32(total))
	return success
}

func (s *system) read(m memory, args [4]uint32) errno {
	switch {
	case args[0] == stdin:
		return transfer(m, args, func([]byte) int { return 0 })
	case args[0] != pipeFD:
		return badDescriptor
	case s.nonblocking && !s.in.ready():
		return wouldBlock
	}
	s.in.await(nil)
	return transfer(m, args, s.in.take)
}

func (s *system) write(m memory, args [4]uint32) errno {
	fd := args[0]
	if fd != stdout && fd != stderr && fd != pipeFD {
		return badDescriptor
	}
	return transfer(m, args, func(data []byte) int {
		if fd != pipeFD {
			s.out.print(data, fd == stderr)
		} else if err := s.out.pass(data); err != nil {
			panic(err)
		}
		return len(data)
	})
}

// flagNonblocking is a bit of a descriptor's flags.
const flagNonblocking = 4

// stat calls each descriptor a terminal, so that C's standard output is sent line by line.
func (s *system) stat(m memory, args [4]uint32) errno {
	const characterDevice, mayRead, maySetFlags, mayWrite, mayPoll = 2, 1 << 1, 1 << 3, 1 << 6, 1 << 27
	if args[0] > pipeFD {
		return badDescriptor
	}
	stat := m.at(args[1], 24)
	clear(stat)
	if stat[0] = characterDevice; args[0] == pipeFD && s.nonblocking {
		stat[2] = flagNonblocking
	}
	order.PutUint64(stat[8:], mayRead|maySetFlags|mayWrite|mayPoll)
	return success
}

func (s *system) setFlags(_ memory, args [4]uint32) errno {
	if args[0] != pipeFD {
		return unsupported
	}
	s.nonblocking = args[1]&flagNonblocking != 0
	return success
}

// The layout of poll_oneoff's subscriptions and events, which both start with the module's own eight bytes.
const (
	subscriptionSize, subscriptionKind, subscriptionFD, subscriptionTimeout, subscriptionFlags = 48, 8, 16, 24, 40
	eventSize, eventError, eventKind                                                           = 32, 8, 10
	kindClock, kindRead                                                                        = 0, 1
)

// poll waits for the pipe, or for a time to pass. Anything else is ready at once.
func (s *system) poll(m memory, args [4]uint32) errno {
	if args[2] == 0 {
		return invalid
	}
	subscriptions := slices.Chunk(slices.Clone(m.array(args[0], args[2], subscriptionSize)), subscriptionSize)
	events := m.array(args[1], args[2], eventSize)
	longest, forPipe := time.Duration(math.MaxInt64), false
	for sub := range subscriptions {
		longest, forPipe = min(longest, patience(sub)), forPipe || awaitsPipe(sub)
	}
	start := time.Now()
	s.wait(longest, forPipe)
	waited, count := time.Since(start), uint32(0)
	for sub := range subscriptions {
		if patience(sub) <= waited || awaitsPipe(sub) && s.in.ready() {
			event := events[count*eventSize:][:eventSize]
			clear(event)
			copy(event, sub[:8])
			if event[eventKind] = sub[subscriptionKind]; isAbsolute(sub) {
				event[eventError] = byte(unsupported)
			}
			count++
		}
	}
	order.PutUint32(m.at(args[3], 4), count)
	return success
}

func awaitsPipe(sub []byte) bool {
	return sub[subscriptionKind] == kindRead && order.Uint32(sub[subscriptionFD:]) == pipeFD
}

func isAbsolute(sub []byte) bool {
	return sub[subscriptionKind] == kindClock && sub[subscriptionFlags]&1 != 0
}

// patience returns the time after which a subscription has its event, whatever happens.
func patience(sub []byte) time.Duration {
	switch {
	case awaitsPipe(sub):
		return math.MaxInt64
	case sub[subscriptionKind] == kindClock && !isAbsolute(sub):
		return time.Duration(min(order.Uint64(sub[subscriptionTimeout:]), math.MaxInt64))
	}
	return 0
}

func (s *system) wait(longest time.Duration, forPipe bool) {
	switch {
	case longest < 100*time.Microsecond: // a timer would take a millisecond
		for start := time.Now(); time.Since(start) < longest && (!forPipe || !s.in.ready()); {
			runtime.Gosched()
		}
	case !forPipe:
		time.Sleep(longest)
	case longest == math.MaxInt64:
		s.in.await(nil)
	default:
		s.in.await(time.After(longest))
	}
}
