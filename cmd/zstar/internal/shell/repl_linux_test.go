package shell_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func openTerminal(t *testing.T) (user, program *os.File) {
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		t.Skip("no pseudo-terminals:", err)
	}
	user = os.NewFile(uintptr(fd), "terminal")
	t.Cleanup(func() { user.Close() })
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0)
	}
	if err == nil {
		program, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	}
	if err != nil {
		t.Skip("no pseudo-terminals:", err)
	}
	t.Cleanup(func() { program.Close() })
	return user, program
}

func TestREPLOnATerminal(t *testing.T) {
	r := newRig(t)
	user, program := openTerminal(t)
	done := make(chan error)
	go func() { done <- r.shell.REPL(context.Background(), program, program) }()
	_ = user.SetReadDeadline(time.Now().Add(time.Minute))
	await := func(text string) {
		t.Helper()
		for seen, buffer := "", make([]byte, 4096); !strings.Contains(seen, text); {
			n, err := user.Read(buffer)
			if seen += string(buffer[:n]); err != nil {
				t.Fatalf("no %q in %q: %v", text, seen, err)
			}
		}
	}
	await("zstar> ")
	const left, up, endOfInput = "\x1b[D", "\x1b[A", "\x04"
	fmt.Fprint(user, "!expl\t()"+left+"1\r"+up+"\r!self done\r")
	await("chat: done")
	fmt.Fprint(user, endOfInput)
	if err := <-done; err != nil {
		t.Fatal(err)
	}
	want(t, r.code.calls, "eval explode(1)", "eval explode(1)")
	if state, err := unix.IoctlGetTermios(int(program.Fd()), unix.TCGETS); err != nil || state.Lflag&unix.ECHO == 0 {
		t.Errorf("the terminal was left raw (%v)", err)
	}
}
