package world

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
)

// Command starts a program as a server, over its standard output and input.
// Its base is the folder dir, and its standard error is ours.
func Command(dir string, argv []string) (*Source, error) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	// Python holds back what it prints to a pipe, which would look like a hang.
	cmd.Env = append(os.Environ(), "PYTHONUNBUFFERED=1")
	ownGroup(cmd)
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	// StdoutPipe would be closed by Wait, with the last lines unread.
	output, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	cmd.Stdout = theirs
	if err := cmd.Start(); err != nil {
		output.Close()
		return nil, err
	}
	p := &process{cmd: cmd, input: input, output: output, exited: make(chan struct{})}
	go func() {
		p.status = p.job.wait(cmd)
		input.Close()
		close(p.exited)
	}()
	return &Source{Name: filepath.Base(argv[0]), Requester: asset.Folder(dir), In: p, Out: input, Close: p.stop}, nil
}

type process struct {
	cmd    *exec.Cmd
	input  io.Closer
	output *os.File
	exited chan struct{}
	status error
	job    job
}

func (p *process) wait(limit time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(limit):
		return false
	}
}

// Read ends with the program's failure, if it fails, in place of io.EOF.
func (p *process) Read(b []byte) (int, error) {
	n, err := p.output.Read(b)
	p.job.takeTerminalBack()
	if errors.Is(err, io.EOF) && p.wait(200*time.Millisecond) && p.status != nil {
		err = fmt.Errorf("the command failed: %w", p.status)
	}
	return n, err
}

// stop gives the program time to act on bye and the end of its input, and then
// ends it and its children.
func (p *process) stop() {
	p.input.Close()
	if !p.wait(500 * time.Millisecond) {
		terminate(p.cmd)
		p.wait(time.Second)
	}
	kill(p.cmd)
	p.output.Close()
}
