//go:build unix

package sandbox

import (
	"os/exec"
	"time"
)

// job is what the client holds a guest with. Here a guest confines itself, so it is nothing.
type job struct{}

func (*job) start(cmd *exec.Cmd, _ int64) error    { return cmd.Start() }
func (*job) cpuTime(pid int) (time.Duration, bool) { return cpuTime(pid) }
func (*job) close()                                {}
