//go:build unix

package world

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// ownGroup keeps Ctrl-C from reaching the program before our bye does, and lets
// a signal reach its children too.
func ownGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// terminate and kill fail only if the group has gone already.
func terminate(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }

func kill(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

// job lends the terminal to a program that asks there for something, such as a password. As a
// group of its own it is stopped when it tries, as a shell's background job is.
type job struct {
	mu sync.Mutex
	// terminal is open while it is lent.
	terminal *os.File
}

// wait returns the program's failure, once it has ended.
func (j *job) wait(cmd *exec.Cmd) error {
	defer j.takeTerminalBack()
	for {
		var status syscall.WaitStatus
		_, err := syscall.Wait4(cmd.Process.Pid, &status, syscall.WUNTRACED, nil)
		switch {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return err
		case status.Stopped() && (status.StopSignal() == syscall.SIGTTIN || status.StopSignal() == syscall.SIGTTOU):
			j.lendTerminal(cmd.Process.Pid)
		case status.Stopped():
			j.takeTerminalBack()
		case status.Signaled():
			return fmt.Errorf("signal: %v", status.Signal())
		case status.ExitStatus() != 0:
			return fmt.Errorf("exit status %d", status.ExitStatus())
		default:
			return nil
		}
	}
}

func (j *job) lendTerminal(group int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.terminal == nil {
		terminal, err := os.OpenFile("/dev/tty", os.O_RDWR, 0)
		if err != nil {
			return
		}
		// If we are in the background too, it is not ours to lend.
		if owner, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP); err != nil || owner != syscall.Getpgrp() {
			terminal.Close()
			return
		}
		signal.Ignore(syscall.SIGTTOU) // or taking it back would stop us
		j.terminal = terminal
	}
	_ = unix.IoctlSetPointerInt(int(j.terminal.Fd()), unix.TIOCSPGRP, group) // then it only stops again
	_ = syscall.Kill(-group, syscall.SIGCONT)
}

// takeTerminalBack is for when the program has printed something, and so has had its answer.
func (j *job) takeTerminalBack() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.terminal != nil {
		_ = unix.IoctlSetPointerInt(int(j.terminal.Fd()), unix.TIOCSPGRP, syscall.Getpgrp()) // it may have hung up
		j.terminal.Close()
		j.terminal = nil
	}
}
