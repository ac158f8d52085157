package controls_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/zstar-go/zstar/runtime/ui/input"
)

func TestLookIsRadiansAfterTheUsersSettings(t *testing.T) {
	r := newRig(t, "")
	r.settings.Sensitivity, r.settings.InvertMouse = 2, true
	r.want("", input.Event{Kind: input.Move, DX: 50}, input.Event{Kind: input.Move, DX: 300, DY: 100, Captured: true})
	var right, down float64
	if _, err := fmt.Sscanf(r.raised[len(r.raised)-1], "look %g %g", &right, &down); err != nil ||
		math.Abs(right-math.Pi/2) > 1e-6 || math.Abs(down+math.Pi/6) > 1e-6 {
		t.Errorf("code heard %q", r.raised)
	}
}
