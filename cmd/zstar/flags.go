package main

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/zstar-go/zstar/cmd/zstar/internal/video"
	"github.com/zstar-go/zstar/runtime/client"
)

// flags are those of every command that shows a world.
type flags struct {
	headless, noOverlay, strict bool
	frames                      int
	size                        size
	screenshot, dump, audioOut  string
	video                       string
	plugins, scripts            []string
	noCode, unconfined, upload  bool
	repl, traceWhole            bool
	trace                       names
	record, settings            string
	speed, seek                 float64
	private                     bool
	lag, loss                   amount
}

func (f *flags) add(cmd *cobra.Command) {
	f.size = size{1280, 720}
	set := cmd.Flags()
	set.SortFlags = false
	set.BoolVar(&f.headless, "headless", false, "use no window, display or sound card, and end when the world's input does")
	set.IntVar(&f.frames, "frames", 0, "headless: run `N` more frames after that")
	set.StringVar(&f.screenshot, "screenshot", "", "write the last frame to `FILE.png`")
	set.Var(&f.size, "size", "the size of the window or picture")
	set.BoolVar(&f.noOverlay, "no-overlay", false, "do not draw the address line, message scroll or hints")
	set.StringVar(&f.audioOut, "audio-out", "", "headless: write the mix to `FILE.wav`")
	set.StringVar(&f.video, "video", "", "headless: write every frame to `FILE`.gif, .mp4 or .webm, or to numbered .png files")
	set.StringVar(&f.dump, "dump", "", "write the state at exit as JSON to `FILE`, or - for standard output")
	set.BoolVar(&f.strict, "strict", false, "exit 1 if any error was reported")
	set.StringArrayVar(&f.plugins, "plugin", nil, "add your own Go plugin at `PATH` to the world (repeatable)")
	set.StringArrayVar(&f.scripts, "script", nil, "add your own Tengo script at `PATH` to the world (repeatable)")
	set.BoolVar(&f.repl, "repl", false, "use this terminal as the console")
	set.Var(&f.trace, "trace", "print the traffic on standard error, or with --trace=object,hud.* only those `NAMES`")
	set.Lookup("trace").NoOptDefVal = "*"
	set.BoolVar(&f.traceWhole, "trace-whole", false, "trace, and do not shorten long arguments")
	set.StringVar(&f.record, "record", "", "record the session into the new folder `DIR`")
	set.Float64Var(&f.speed, "speed", 1, "play a recording or world file at `FACTOR` times its speed")
	set.Float64Var(&f.seek, "seek", 0, "start a recording or world file at `SECONDS`")
	set.BoolVar(&f.noCode, "no-code", false, "run no plugins or scripts")
	set.BoolVar(&f.unconfined, "allow-unconfined", false, "run a network world's code and decode its sounds and models, without asking, where the system cannot confine that")
	set.BoolVar(&f.upload, "allow-upload", false, "let a local world that has read your files reach other computers, without asking")
	set.BoolVar(&f.private, "private", false, "use and keep no storage or identities, and add nothing to the recent servers")
	f.lag, f.loss = amount{unit: "ms", most: 10_000}, amount{unit: "%", most: 90}
	set.Var(&f.lag, "lag", "add `MS` milliseconds to the round trip to every live server")
	set.Var(&f.loss, "loss", "lose `PERCENT` of the packets to and from every live server")
	set.StringVar(&f.settings, "settings", "", "read settings from `FILE`, not from your config folder")
}

// check finds flags that make no sense together.
func (f *flags) check() error {
	switch {
	case f.frames < 0:
		return errors.New("--frames must not be negative")
	case f.frames > 0 && !f.headless:
		return errors.New("--frames needs --headless")
	case f.audioOut != "" && !f.headless:
		return errors.New("--audio-out needs --headless")
	case f.video != "" && !f.headless:
		return errors.New("--video needs --headless; to film a session in a window, --record it and film the recording")
	case f.video != "" && video.Check(f.video) != nil:
		return fmt.Errorf("--video: %w", video.Check(f.video))
	case f.screenshot != "" && !strings.EqualFold(filepath.Ext(f.screenshot), ".png"):
		return errors.New("--screenshot writes PNG, so its file's name must end in .png")
	case !(f.speed >= 1.0/64 && f.speed <= 64):
		return errors.New("--speed must be from 1/64 to 64")
	case !(f.seek >= 0 && f.seek <= client.MaxSeek):
		return fmt.Errorf("--seek must be from 0 to %d seconds", client.MaxSeek)
	case f.noCode && len(f.plugins)+len(f.scripts) > 0:
		return errors.New("--no-code leaves no way to run a --plugin or --script")
	}
	return nil
}

// size is a flag's value.
type size struct{ width, height int }

func (s *size) String() string { return fmt.Sprintf("%dx%d", s.width, s.height) }

func (s *size) Type() string { return "WxH" }

func (s *size) Set(text string) error {
	const most = 8192
	w, h, _ := strings.Cut(strings.ToLower(text), "x")
	s.width, _ = strconv.Atoi(w)
	s.height, _ = strconv.Atoi(h)
	if min(s.width, s.height) < 1 || max(s.width, s.height) > most {
		return fmt.Errorf("write it as 1280x720, with each side from 1 to %d", most)
	}
	return nil
}

// amount is a flag's value: a number from 0 up, which its unit may follow.
type amount struct {
	value, most float64
	unit        string
}

func (a *amount) String() string { return fmt.Sprint(a.value) }

func (a *amount) Type() string { return "number" }

func (a *amount) Set(text string) (err error) {
	if a.value, err = strconv.ParseFloat(strings.TrimSuffix(text, a.unit), 64); err != nil || !(a.value >= 0 && a.value <= a.most) {
		return fmt.Errorf("it must be a number from 0 to %v (%s)", a.most, a.unit)
	}
	return nil
}

// names is a flag's value: patterns with commas between them.
type names []string

func (n *names) String() string { return strings.Join(*n, ",") }

func (n *names) Type() string { return "NAMES" }

func (n *names) Set(text string) error {
	if on, err := strconv.ParseBool(text); err == nil { // it is a switch too
		*n = map[bool]names{true: {"*"}}[on]
		return nil
	}
	for pattern := range strings.SplitSeq(text, ",") {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("%q: %w", pattern, err)
		}
		*n = append(*n, strings.TrimSpace(pattern))
	}
	return nil
}

// match is true of any name if there are no patterns.
func (n names) match(name string) bool {
	return len(n) == 0 || slices.ContainsFunc(n, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // Set has checked it
		return matches || pattern == "*"
	})
}
