package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/zstar-go/zstar/cmd/zstar/internal/display"
	"github.com/zstar-go/zstar/cmd/zstar/internal/video"
	"github.com/zstar-go/zstar/runtime/client"
)

// filming is the work of --video.
type filming struct {
	film video.Film
	path string
	// sound is nil if the film has none.
	sound *os.File
	// frames counts those so far, which last for seconds. Progress was last shown at reported.
	frames   int
	seconds  float64
	reported time.Time
	err      error
}

func startFilming(f *flags) (*filming, error) {
	film, err := video.Create(f.video, image.Pt(f.size.width, f.size.height))
	if err != nil {
		return nil, fmt.Errorf("--video %s: %w", f.video, err)
	}
	v := &filming{film: film, path: f.video, reported: time.Now()}
	if video.HasSound(f.video) {
		if v.sound, err = os.CreateTemp("", "zstar-sound-"); err != nil {
			film.Close()
			return nil, err
		}
		os.Remove(v.sound.Name()) // where an open file can do without its name, a kill leaves nothing
	}
	return v, nil
}

// add films a frame, and reports whether it drew it. A failure ends the run.
func (v *filming) add(ctx context.Context, screen *display.Offscreen, f client.Frame, expected int) (drawn bool) {
	if v.frames, v.seconds = v.frames+1, v.seconds+f.Delta; v.err != nil || !v.film.Wants(v.seconds) {
		return false
	}
	picture, err := screen.Picture(ctx)
	if err == nil {
		screen.Client.Unlocked(func() { err = v.film.Add(picture, v.seconds) })
	}
	if err != nil && ctx.Err() == nil {
		v.err = err
		screen.Client.Quit()
	}
	// A terminal gets one line that changes, and a log a line now and then.
	every, end := 5*time.Second, "\n"
	if term.IsTerminal(int(os.Stderr.Fd())) {
		every, end = time.Second/4, "\r"
	}
	if time.Since(v.reported) > every {
		v.reported = time.Now()
		fmt.Fprintf(os.Stderr, "video: frame %d of %d or more%s", v.frames, max(v.frames, expected), end)
	}
	return true
}

// finish runs once the sound is complete.
func (v *filming) finish() (err error) {
	defer v.film.Close()
	if v.sound != nil {
		defer os.Remove(v.sound.Name())
		defer v.sound.Close()
		_, err = v.sound.Seek(0, io.SeekStart)
	}
	if err = errors.Join(v.err, err); err == nil && v.frames == 0 {
		err = errors.New("the run had no frames; --frames adds some")
	}
	if err == nil {
		err = v.film.Finish(v.sound)
	}
	if err != nil {
		return fmt.Errorf("--video %s: %w", v.path, err)
	}
	fmt.Fprintf(os.Stderr, "video: %d frames, %.1f s, in %s\n", v.frames, v.seconds, v.path)
	return nil
}
