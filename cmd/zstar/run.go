package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/zstar-go/zstar/cmd/zstar/internal/display"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/window"
	"github.com/zstar-go/zstar/runtime/world"
)

// run shows a world until it or the user is done, and writes the outputs.
func run(ctx context.Context, f *flags, open opener) error {
	s, err := newSession(f)
	if err != nil {
		return err
	}
	s.Client.Do(func() { boundGarbage(s.Client) })
	source, err := open(ctx, s)
	switch {
	case ctx.Err() != nil:
		err = s.writeDump()
	case err != nil:
	case f.headless:
		err = s.runHeadless(ctx, source)
	default:
		err = s.runWindow(ctx, source)
	}
	err = errors.Join(err, s.close())
	s.Client.Do(func() {
		if err == nil && f.strict && s.Client.Log.Errors() > 0 {
			err = errShown
		}
	})
	return err
}

func (s *session) runWindow(ctx context.Context, source *world.Source) error {
	win, err := display.Open(s.Client, s.View, s.antialias)
	if err != nil {
		source.Close()
		if errors.Is(err, window.ErrNoDisplay) {
			return fmt.Errorf("%w; --headless runs without one", err)
		}
		return err
	}
	defer win.Close()
	s.shell.Screenshot = win.Screenshot
	s.Client.Go(func() { s.join(source) })
	if s.flags.repl {
		// The end of a pipe is no reason to close a window, but Ctrl-D is.
		defer s.startREPL(ctx, term.IsTerminal(int(os.Stdin.Fd()))).stop()
	}
	s.Client.Run(ctx, win)
	return errors.Join(s.writeDump(), s.writeScreenshot(func() (*image.NRGBA, error) { return win.Image(), nil }))
}

func (s *session) runHeadless(ctx context.Context, source *world.Source) error {
	c := s.Client
	screen := &display.Offscreen{Client: c, View: s.View, Antialias: s.antialias}
	defer screen.Close()
	c.Do(func() {
		s.drawFrames(ctx, screen)
		s.join(source)
	})
	if s.flags.repl {
		s.runHeadlessREPL(ctx, source.Paced)
	}
	if c.RunHeadless(ctx, s.flags.frames) {
		s.warnOfMistakes()
	}
	screenshot := sync.OnceValue(func() error {
		return s.writeScreenshot(func() (picture *image.NRGBA, err error) {
			c.Do(func() { picture, err = screen.Picture(ctx) })
			return picture, err
		})
	})
	var hasShaders bool
	if c.Do(func() { hasShaders = c.Scene.Shaders.Len() > 0 }); hasShaders {
		_ = screenshot() // first, so that the dump tells of any shader that it turns off
	}
	return errors.Join(s.writeDump(), screenshot())
}

// drawFrames has each frame of a headless run drawn as far as the film, !screenshot and later pictures need.
// Frames are made by the main goroutine, which some systems require of OpenGL.
func (s *session) drawFrames(ctx context.Context, screen *display.Offscreen) {
	c := s.Client
	var shots []func(*image.NRGBA)
	s.shell.Screenshot = func(done func(*image.NRGBA)) { shots = append(shots, done) }
	paints := s.filming != nil || s.flags.screenshot != "" || s.flags.repl
	c.Add(client.Module{Frame: func(f client.Frame) {
		_, seeking := c.Seeking()
		if filmed := s.filming != nil && !seeking && s.filming.add(ctx, screen, f, s.flags.frames); !filmed && paints {
			paints = screen.Paint(ctx) == nil // the picture will say why not
		}
		for ; len(shots) > 0; shots = shots[1:] {
			picture, err := screen.Picture(ctx)
			if err != nil {
				c.User().NewCall("screenshot").Report(err)
			}
			shots[0](picture)
		}
	}})
}

// runHeadlessREPL keeps frames coming for as long as the console has input. A
// recording plays first, so that the lines find it there, and a live world ends
// with the console.
func (s *session) runHeadlessREPL(ctx context.Context, paced bool) {
	if paced {
		s.Client.RunHeadless(ctx, 0)
	}
	r := s.startREPL(ctx, !paced)
	defer r.stop()
	for {
		select {
		case <-r.done:
			return
		case <-time.After(time.Second / 60):
		}
		if !s.Client.RunHeadless(ctx, 1) {
			return
		}
	}
}

// repl is the console in the terminal.
type repl struct {
	cancel context.CancelFunc
	done   chan struct{}
}

func (s *session) startREPL(ctx context.Context, quitAtEnd bool) repl {
	ctx, cancel := context.WithCancel(ctx)
	r := repl{cancel, make(chan struct{})}
	out := os.Stdout
	if s.flags.dump == "-" {
		out = os.Stderr
	}
	go func() {
		defer close(r.done)
		err := s.shell.REPL(ctx, os.Stdin, out)
		s.Client.Do(func() {
			if err != nil && ctx.Err() == nil {
				s.Client.User().NewCall("console").Report(err)
			}
			if quitAtEnd {
				s.Client.Quit()
			}
		})
	}()
	return r
}

// stop returns once the terminal is as it was.
func (r repl) stop() {
	r.cancel()
	<-r.done
}
