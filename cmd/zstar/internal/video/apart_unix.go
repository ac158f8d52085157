//go:build unix

package video

import "syscall"

// apart keeps Ctrl-C from a program, so that it can finish the film of the run that was ended.
func apart() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
