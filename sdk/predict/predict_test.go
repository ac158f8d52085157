package predict_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/plugintest"
	"github.com/zstar-go/zstar/sdk/predict"
	"github.com/zstar-go/zstar/sdk/wire"
)

const plugin = `package walker

import (
	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/predict"
)

func Init(h *sdk.Host) error {
	var x float64
	var speed float32
	p := predict.New(h, predict.Options{
		Rate: 30, Input: func() []float32 { return []float32{speed} },
		Step: func(in predict.Input) { x += float64(in.Values[0]) / 30 }, Position: func() sdk.Vec3 { return sdk.Vec3{X: x} },
	})
	h.OnKey(func(_ string, down bool) { speed = map[bool]float32{true: 6}[down] })
	h.Handle("you", "if", func(m sdk.Message) { p.Correct(m.Int(0), func() { x = m.Float(1) }) })
	h.OnFrame(func(f sdk.Frame) { h.Object(1, p.Corrections(), sdk.At(p.Frame(f))) })
	return nil
}
`

func TestOwnMovesShowAtOnceOverABadLink(t *testing.T) {
	path := filepath.Join(t.TempDir(), "walker.go")
	if err := os.WriteFile(path, []byte(plugin), 0o666); err != nil {
		t.Fatal(err)
	}
	c, q, r := plugintest.Load(t, path), predict.Queue{Rate: 30, Values: 1}, rand.New(rand.NewPCG(1, 1))
	var x float64
	var shown sdk.Object
	up, down, frame := map[int][]sdk.Message{}, map[int][]any{}, 0
	// run returns the longest step that is shown. Each way takes five frames, and loses a tenth.
	run := func(frames int) (longest float64) {
		for range frames {
			frame++
			now, before := float64(frame)/60, shown.Pose.X
			for _, m := range up[frame] {
				q.Add(m, now)
			}
			q.Run(now, func(in predict.Input) { x += float64(in.Values[0]) / 30 })
			if down[frame+5] = []any{q.Last(), x}; down[frame] != nil && r.IntN(10) > 0 {
				c.Send("you", down[frame]...)
			}
			c.Next()
			if sent := c.Sent(); r.IntN(10) > 0 {
				up[frame+5] = sent
			}
			shown, _ = c.Object(1)
			longest = max(longest, shown.Pose.X-before)
		}
		return longest
	}
	for wait := range 4 {
		run(40 + wait)
		c.Key("w", true)
		if run(1) == 0 {
			t.Error("the move did not show in the next frame")
		}
		run(30)
		c.Key("w", false)
	}
	if run(60); shown.Mesh != 0 || float32(shown.Pose.X) != float32(x) || x < 10 {
		t.Errorf("after %d corrections it is at %v, and on the server at %v", shown.Mesh, shown.Pose.X, x)
	}
	x++
	if longest := run(90); shown.Mesh != 1 || longest > 0.25 || x-shown.Pose.X > 1e-3 {
		t.Errorf("a push gave %d corrections, in steps of up to %v, to %v of %v", shown.Mesh, longest, shown.Pose.X, x)
	}
}

func TestAClientCannotStepFasterOrLookFurtherBack(t *testing.T) {
	q, steps := predict.Queue{Rate: 10, Values: 1}, 0
	for tick := range 100 {
		now := 100 + float64(tick)/10
		q.Add(wire.Must(predict.Message, 1+50*tick, make([]int32, 50), make([]float32, 50)), now)
		q.Add(wire.Must(predict.Message, 1<<40, make([]int32, 2), make([]float32, 1)), now)
		q.Run(now, func(in predict.Input) {
			if steps++; in.Time < 99 {
				t.Fatalf("at %v it saw %v", now, in.Time)
			}
		})
	}
	if steps < 100 || steps > 111 {
		t.Errorf("it made %d steps in ten seconds", steps)
	}
}

func TestHistory(t *testing.T) {
	var h predict.History
	for tick := range 100 {
		h.Add(float64(tick)/4, sdk.Vec3{X: float64(tick)})
	}
	for time, want := range map[float64]float64{24.375: 97.5, 99: 99, 0: 94} {
		if got := h.At(time).X; got != want {
			t.Errorf("at %v it was at %v, want %v", time, got, want)
		}
	}
}
