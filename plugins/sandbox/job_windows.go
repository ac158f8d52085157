package sandbox

import (
	"fmt"
	"os/exec"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// job is the job object that holds one guest. Windows ends the guest when its handle is closed,
// as it is when the client dies.
type job struct {
	mu     sync.Mutex
	handle windows.Handle
}

// start starts a guest with a restricted token. It joins the job before it has been sent anything.
func (j *job) start(cmd *exec.Cmd, memory int64) (err error) {
	token, err := restrictedToken()
	if err != nil {
		return fmt.Errorf("making its token: %w", err)
	}
	defer token.Close()
	cmd.SysProcAttr.Token = syscall.Token(token)
	if err := cmd.Start(); err != nil {
		return err
	}
	if err := j.hold(cmd.Process.Pid, memory); err != nil {
		_, _ = cmd.Process.Kill(), cmd.Wait()
		j.close()
		return fmt.Errorf("putting it in a job: %w", err)
	}
	return nil
}

func (j *job) hold(pid int, memory int64) (err error) {
	if j.handle, err = windows.CreateJobObject(nil, nil); err != nil {
		return err
	}
	// Windows counts pages that were never touched, so the client's watch on resident memory comes first.
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{ProcessMemoryLimit: uintptr(memory + memory/4 + 128<<20)}
	limits.BasicLimitInformation.ActiveProcessLimit = 1
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_PROCESS_MEMORY | windows.JOB_OBJECT_LIMIT_ACTIVE_PROCESS |
		windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	if err := setLimits(j.handle, windows.JobObjectExtendedLimitInformation, &limits); err != nil {
		return err
	}
	const allOfTheInterface = 0xff // JOB_OBJECT_UILIMIT_ALL: the clipboard, other windows, desktops, settings and logging off
	if err := setLimits(j.handle, windows.JobObjectBasicUIRestrictions, &windows.JOBOBJECT_BASIC_UI_RESTRICTIONS{UIRestrictionsClass: allOfTheInterface}); err != nil {
		return err
	}
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		return err
	}
	defer closeHandle(process)
	return windows.AssignProcessToJobObject(j.handle, process)
}

// Package windows has wrappers for these two, but they take addresses as integers, which a growing stack would move.
var setInformationJobObject = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetInformationJobObject")

func setLimits[T any](handle windows.Handle, class uintptr, limits *T) error {
	if ok, _, err := setInformationJobObject.Call(uintptr(handle), class, uintptr(unsafe.Pointer(limits)), unsafe.Sizeof(*limits)); ok == 0 {
		return err
	}
	return nil
}

var queryInformationJobObject = windows.NewLazySystemDLL("kernel32.dll").NewProc("QueryInformationJobObject")

func (j *job) cpuTime(int) (time.Duration, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.handle == 0 { // which would mean the client's own job
		return 0, false
	}
	var used struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel, _, _ int64
		_                  [4]uint32
	}
	ok, _, _ := queryInformationJobObject.Call(uintptr(j.handle), windows.JobObjectBasicAccountingInformation, uintptr(unsafe.Pointer(&used)), unsafe.Sizeof(used), 0)
	return time.Duration(used.user+used.kernel) * 100 * time.Nanosecond, ok != 0
}

func (j *job) close() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.handle != 0 {
		closeHandle(j.handle)
	}
	j.handle = 0
}
