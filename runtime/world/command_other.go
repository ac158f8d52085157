//go:build !unix

package world

import "os/exec"

func ownGroup(*exec.Cmd) {}

func terminate(cmd *exec.Cmd) { kill(cmd) }

// kill fails only if the program has gone already.
func kill(cmd *exec.Cmd) { _ = cmd.Process.Kill() }

// job is how the program shares the terminal, which here takes nothing.
type job struct{}

func (*job) wait(cmd *exec.Cmd) error { return cmd.Wait() }

func (*job) takeTerminalBack() {}
