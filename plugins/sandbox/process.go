package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"sync/atomic"
	"time"
)

// DefaultMemory is the memory limit of a guest whose Limits give none.
const DefaultMemory = 512 << 20

// The bounds of Limits.Memory: the least that Go runs in, and more than any machine has.
const minMemory, maxMemory = 16 << 20, 1 << 44

// Limits says what a guest may use.
type Limits struct {
	// Memory is in bytes; zero means DefaultMemory.
	Memory int64
}

// Process is a running guest. Its methods may be called from any goroutine.
type Process struct {
	cmd      *exec.Cmd
	job      job
	limit    int64
	from, to *os.File

	killed      atomic.Bool // by Kill
	outOfMemory atomic.Bool
	lastCPU     atomic.Int64 // stands in between the reaping and done
	done        chan struct{}
	err         error // set before done is closed
}

// Start starts a guest of a kind that was given to Main. It does not wait for
// the guest to be ready: if that fails, Read ends and Wait says why.
func Start(kind string, limits Limits) (*Process, error) {
	// Without Main, the child would run the whole program over again.
	if kinds := known.Load(); kinds == nil || (*kinds)[kind] == nil {
		return nil, fmt.Errorf("sandbox.Main was not given the kind %q", kind)
	}
	p := &Process{limit: cmp.Or(limits.Memory, DefaultMemory), done: make(chan struct{})}
	if p.limit < minMemory || p.limit > maxMemory {
		return nil, fmt.Errorf("a guest's memory limit must be from %d to %d MiB", minMemory>>20, maxMemory>>20)
	}
	started := make(chan error)
	go p.run(kind, started)
	if err := <-started; err != nil {
		return nil, fmt.Errorf("starting a guest: %w", err)
	}
	return p, nil
}

// run starts the guest and reaps it. Linux kills a guest when the thread that
// started it ends, so this goroutine holds its thread throughout.
func (p *Process) run(kind string, started chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	report := &crashReport{stop: p.stop}
	err := p.start(kind, report)
	started <- err
	if err != nil {
		return
	}
	go p.watchMemory()
	err = p.cmd.Wait()
	p.job.close()
	p.to.Close()
	p.err = p.explain(err, report)
	close(p.done)
}

func (p *Process) start(kind string, stderr io.Writer) error {
	program, err := executable()
	if err != nil {
		return err
	}
	// The pipes are our own, because exec's would be closed before they are drained.
	stdin, to, err := os.Pipe()
	if err != nil {
		return err
	}
	defer stdin.Close()
	from, stdout, err := os.Pipe()
	if err != nil {
		to.Close()
		return err
	}
	defer stdout.Close()
	p.from, p.to = from, to
	widen(from)
	widen(to)
	p.cmd = &exec.Cmd{
		Path:        program,
		Args:        []string{guestName, kind, strconv.FormatInt(p.limit, 10)},
		Env:         loaderEnvironment(),
		Stdin:       stdin,
		Stdout:      stdout,
		Stderr:      stderr,
		SysProcAttr: guestAttributes(),
		WaitDelay:   5 * time.Second, // an unconfined guest's child could hold stderr open
	}
	if err = p.job.start(p.cmd, p.limit); err != nil {
		from.Close()
		to.Close()
	}
	return err
}

// loaderEnvironment holds only what the system may need to find this program's
// shared libraries. The guest clears even that.
func loaderEnvironment() []string {
	if value, ok := os.LookupEnv(libraryPath); ok {
		return []string{libraryPath + "=" + value}
	}
	return []string{}
}

// Read reads what the guest wrote. It returns io.EOF when the guest has ended
// and all of that is read, or after Kill.
func (p *Process) Read(data []byte) (int, error) {
	n, err := p.from.Read(data)
	if err != nil {
		p.from.Close()
		err = io.EOF
	}
	return n, err
}

// Write sends data to the guest. It blocks while the guest does not read, and
// returns io.ErrClosedPipe once it has ended.
func (p *Process) Write(data []byte) (int, error) {
	n, err := p.to.Write(data)
	if err != nil {
		err = io.ErrClosedPipe
	}
	return n, err
}

// Kill ends the guest, and any Read or Write in progress. It does not wait.
func (p *Process) Kill() {
	p.killed.Store(true)
	p.stop()
	p.from.Close()
	p.to.Close()
}

func (p *Process) stop() {
	_ = p.cmd.Process.Kill() // it fails only if the guest has ended
}

// Wait waits for the guest to end and returns the cause, which is nil after a
// clean exit or if Kill ended it. It may be called any number of times.
func (p *Process) Wait() error {
	<-p.done
	return p.err
}

func (p *Process) explain(err error, report *crashReport) error {
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case !exited:
		return err
	case p.outOfMemory.Load():
		return MemoryError(p.limit)
	case report.crashed:
	case p.killed.Load() && exit.ExitCode() == killedStatus:
		return nil
	case report.cause == "" || !exit.Exited():
		return fmt.Errorf("it ended unexpectedly (%w)", exit)
	}
	return report.explain(p.limit)
}

// CPU returns the processor time that the guest has used. Where the system
// does not tell, it is 0 until the guest ends.
func (p *Process) CPU() time.Duration {
	if p.ended() {
		return p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
	}
	if used, ok := p.job.cpuTime(p.cmd.Process.Pid); ok {
		p.lastCPU.Store(int64(used))
	}
	return time.Duration(p.lastCPU.Load())
}

// Starved returns for how long the guest's threads, added up, have been ready to run
// but kept waiting by a busy machine. It is 0 where the system does not tell.
func (p *Process) Starved() time.Duration {
	if p.ended() {
		return 0
	}
	return starvedTime(p.cmd.Process.Pid)
}

// Memory returns the guest's resident memory in bytes, without the pages of the
// program, which all guests share. It is 0 after the guest ends, and where the
// system does not tell.
func (p *Process) Memory() int64 {
	if p.ended() {
		return 0
	}
	return residentMemory(p.cmd.Process.Pid) / raceOverhead
}

func (p *Process) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// watchMemory enforces the limit on resident memory, which no rlimit does. It
// looks again before the guest could have filled the room that it has left.
func (p *Process) watchMemory() {
	const fastestFill = 8 << 20 // bytes in a millisecond
	for {
		room := p.limit - p.Memory()
		if room < 0 {
			p.outOfMemory.Store(true)
			p.stop()
			return
		}
		select {
		case <-p.done:
			return
		case <-time.After(time.Duration(min(max(room/fastestFill, 5), 250)) * time.Millisecond):
		}
	}
}
