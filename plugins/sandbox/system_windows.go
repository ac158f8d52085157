package sandbox

import (
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	libraryPath = "PATH"
	// killedStatus is the exit code that os.Process.Kill gives a process.
	killedStatus = 1
)

// Confinement describes what holds a guest on this system, and says whether
// the system keeps it from files, the network and other processes.
func Confinement() (description string, confined bool) {
	return "a job object with a restricted token, which can still read your files and use the network", false
}

// confine gives up what the guest needed only to load its libraries.
func confine(int64) (in, out *os.File, err error) {
	var token windows.Token
	if err := windows.OpenProcessToken(windows.CurrentProcess(), windows.TOKEN_ADJUST_DEFAULT, &token); err != nil {
		return nil, nil, err
	}
	defer token.Close()
	return os.Stdin, os.Stdout, setIntegrity(token, untrusted)
}

// With no console, Ctrl-C reaches only the client.
func guestAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.BELOW_NORMAL_PRIORITY_CLASS}
}

var getProcessMemoryInfo = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

// residentMemory takes the lesser of the working set, which has the program's shared pages, and the
// private memory, which has pages that were never touched.
func residentMemory(pid int) int64 {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return 0
	}
	defer closeHandle(process)
	var counters struct { // PROCESS_MEMORY_COUNTERS
		_, _          uint32
		_, workingSet uintptr
		_             [4]uintptr
		private, _    uintptr
	}
	_, _, _ = getProcessMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters)) // a failure leaves 0
	return int64(min(counters.workingSet, counters.private))
}

func closeHandle(handle windows.Handle) { _ = windows.CloseHandle(handle) }

func executable() (string, error)   { return os.Executable() }
func starvedTime(int) time.Duration { return 0 }
func widen(*os.File)                {}
