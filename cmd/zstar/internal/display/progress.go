package display

import (
	"time"

	"github.com/zstar-go/zstar/runtime/client"
)

const (
	// drawSlice is how long the world is drawn between looks at the user's input.
	drawSlice = 200 * time.Millisecond
	// heavyAfter is how long a picture may take before the user is told.
	heavyAfter = time.Second
	// patience is how long the last whole picture stays while the next is drawn. After
	// that the unfinished one is shown, and is given up as soon as it is out of date.
	patience = 5 * time.Second
	// arrivalPatience replaces it for that long after going to another world, so that
	// the one that was left does not linger.
	arrivalPatience = 500 * time.Millisecond
)

// progress follows the picture of the world that is being drawn.
type progress struct {
	// drawing is true from Prepare until the picture is finished, and lacking if it is
	// without something that has yet to be uploaded.
	drawing, lacking bool
	// started is when it was prepared, and wanted when the first was since a whole one.
	started, wanted time.Time

	primary *client.Server
	arrived time.Time
	// warned is true once the user has been told that it is slow, and stiff that models stand still.
	warned, stiff bool
}

func (p *progress) start(complete bool) {
	if p.started = time.Now(); !p.drawing && !p.lacking {
		p.wanted = p.started
	}
	// The last whole picture is better than one with gaps, for a while.
	p.drawing, p.lacking = complete || time.Since(p.wanted) > p.patience(), !complete
}

// follow notes which world is shown.
func (p *progress) follow(primary *client.Server) {
	if primary != p.primary {
		p.primary, p.arrived, p.warned, p.stiff = primary, time.Now(), false, false
	}
}

// overdue reports whether the picture has taken too long to be waited for.
func (p *progress) overdue() bool {
	return p.drawing && time.Since(p.started) > p.patience()
}

func (p *progress) patience() time.Duration {
	if time.Since(p.arrived) < patience {
		return arrivalPatience
	}
	return patience
}

// warnIfSlow tells the user, once for each world, that its pictures take too long.
func (p *progress) warnIfSlow(c *client.Client, heavy bool) {
	// Just after a link, it may still be the last world that is being drawn.
	slow := time.Since(p.wanted) > heavyAfter && time.Since(p.arrived) > 2*heavyAfter
	if !p.warned && slow && (p.lacking || p.drawing && heavy) {
		p.warned = true
		warnHeavy(c)
	}
}

// warnIfStiff tells the user, once for each world, that its last picture left some objects unposed.
func (p *progress) warnIfStiff(c *client.Client) {
	if !p.stiff && c.Scene.TooManyPostures() {
		p.stiff = true
		c.User().NewCall("").Warn("this world has more moving joints than a frame may have, so some models stand still")
	}
}

func warnHeavy(c *client.Client) {
	c.User().NewCall("").Warn("this world is too heavy for this machine: a picture of it takes more than %v", heavyAfter)
}
