package zstartest

import (
	"errors"
	"net/netip"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// Elsewhere is an address that is not loopback, which a test can listen on after OwnNetwork.
const Elsewhere = "10.20.30.40"

// OwnNetwork runs a top-level test again in a network namespace that reaches nothing but
// itself. It returns true in there, and false in the first run, which must then return.
func OwnNetwork(t *testing.T) (inside bool) {
	t.Helper()
	const marker = "ZSTAR_TEST_OWN_NETWORK"
	if os.Getenv(marker) != "" {
		if err := addElsewhere(); err != nil {
			t.Fatal(err)
		}
		return true
	}
	cmd := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), marker+"=1", "ZSTAR="+Binary(t))
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	out, err := cmd.CombinedOutput()
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		t.Errorf("%s", out)
	} else if err != nil {
		t.Skip("no network namespaces:", err)
	}
	return false
}

// addElsewhere brings the loopback interface up, with a second address.
func addElsewhere() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	loopback, _ := unix.NewIfreq("lo") // only a long name fails
	alias, _ := unix.NewIfreq("lo:1")
	loopback.SetUint16(unix.IFF_UP)
	return errors.Join(
		unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, loopback),
		alias.SetInet4Addr(netip.MustParseAddr(Elsewhere).AsSlice()), unix.IoctlIfreq(socket, unix.SIOCSIFADDR, alias))
}
