package fx

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/zstar-go/zstar/runtime/client"
)

// easings take the share of the time that has passed to the share of the way.
var easings = map[string]func(t float64) float64{
	"linear": func(t float64) float64 { return t },
	"smooth": func(t float64) float64 { return t * t * (3 - 2*t) },
	"in":     func(t float64) float64 { return t * t * t },
	"out":    func(t float64) float64 { return 1 - (1-t)*(1-t)*(1-t) },
	// This overshoots by a tenth.
	"back":    func(t float64) float64 { return 1 - (1-t)*(1-t)*(1-2.7*t) },
	"elastic": func(t float64) float64 { return 1 - math.Pow(1-t, 4)*math.Cos(7*math.Pi*t) },
	"bounce":  bounce,
}

// bounce is a ball that is dropped, and keeps half its speed at each of three bounces.
func bounce(t float64) float64 {
	// With the drop as the unit of time, a hop at speed v lasts 2v and rises v².
	t *= 2.75
	top, speed := 0.0, 1.0
	for t > top+speed && speed > 0.125 {
		top, speed = top+1.5*speed, speed/2
	}
	return 1 - speed*speed + (t-top)*(t-top)
}

// choose reads argument i as one of a table's names. Absent or empty, it is usual.
func choose[T any](c *client.Call, i int, what string, table map[string]T, usual string) (string, error) {
	name := cmp.Or(c.Text(i), usual)
	if _, ok := table[name]; !ok {
		names := strings.Join(slices.Sorted(maps.Keys(table)), ", ")
		return "", fmt.Errorf("%s must be one of %s, not %q", what, names, client.Abbreviate(name))
	}
	return name, nil
}
