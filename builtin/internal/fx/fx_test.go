package fx

import (
	"fmt"
	imagecolor "image/color"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/zstar-go/zstar/builtin/builtintest"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	nothing    = `{"emitters":[],"flash":null,"particles":0,"shake":0,"tweens":[]}`
	explosion  = "fx.burst [0 1 0]\nfx.shake\nfx.flash\n"
	everything = explosion + "fx.emitter camp fire []\nfx.trail 1 smoke\nfx.move 1 [2] 1 linear loop\n"
)

// picture is a scene's effects, with a copy of each particle where it is now.
type picture struct {
	Particles []scene.Particle
	Shake     scene.Pose
	Flash     imagecolor.NRGBA
}

func shown(r *builtintest.Rig) (p picture, version uint64) {
	r.Client.Do(func() {
		effects := r.Client.Scene.Effects
		p, version = picture{Shake: effects.Shake, Flash: effects.Flash}, r.Client.Scene.Version
		for _, cloud := range effects.Clouds {
			for _, swarm := range cloud.Swarms {
				for _, particle := range swarm.Particles {
					particle.Position = swarm.Kind.At(&particle, particle.Age(effects.ParticleTime))
					p.Particles = append(p.Particles, particle)
				}
			}
		}
	})
	return p, version
}

func TestAnExplosionPlaysAndThenTheClientIsIdle(t *testing.T) {
	r := newRig(t)
	r.Want("fx", nothing)
	r.Send(explosion)
	r.Frames(3)
	if e, _ := shown(r); len(e.Particles) == 0 || e.Shake == (scene.Pose{}) || e.Flash.A == 0 {
		t.Errorf("%d particles, shake %v, flash %v", len(e.Particles), e.Shake, e.Flash)
	}
	r.Send("fx.remove 1 60") // waiting changes nothing either
	r.Frames(120)
	e, before := shown(r)
	r.Frames(5)
	if _, after := shown(r); after != before || !reflect.DeepEqual(e, picture{}) {
		t.Errorf("the version went from %d to %d, with %v left", before, after, e)
	}
	r.WantErrors()
}

func TestRunsRepeatAndAHoldIsAPause(t *testing.T) {
	plain, held := newRig(t), newRig(t)
	plain.Send(everything + "next\nnext")
	held.Send(everything + "next\nhold")
	held.Frames(30)
	held.Send("next")
	a, _ := shown(plain)
	if b, _ := shown(held); !reflect.DeepEqual(a, b) || len(a.Particles) == 0 {
		t.Error("the effects differ")
	}
	held.Want("objects/1/pose", plain.Dump("objects/1/pose"))
}

func TestEveryStyleScalesAndIsDocumented(t *testing.T) {
	doc, err := os.ReadFile("../../../docs/fx.md")
	if err != nil {
		t.Fatal(err)
	}
	for name, s := range styles {
		var runs [2]picture
		for i, factor := range []float32{1, 1024} {
			r := newRig(t)
			r.Send(fmt.Sprintf("fx.burst [] -1 0 %v %v %s", float64(s.speed*factor), float64(s.size*factor), name))
			r.Frames(20)
			runs[i], _ = shown(r)
		}
		scaled := func(a, b scene.Particle) bool {
			return a.Size > 0 && a.Size*1024 == b.Size && a.Position.Mul(1024) == b.Position && a.Color == b.Color
		}
		if len(runs[0].Particles) < int(s.count) || !slices.EqualFunc(runs[0].Particles, runs[1].Particles, scaled) {
			t.Errorf("%s does not scale", name)
		}
		if row := fmt.Sprintf("| `%s` | %g | %g | %g | %g |", name, s.count, s.rate, s.speed, s.size); !strings.Contains(string(doc), row) {
			t.Errorf("the manual lacks %s", row)
		}
	}
}

func TestAnEmitterKeepsItsRateWhenSentOnEveryTick(t *testing.T) {
	r := newRig(t)
	r.Send(strings.Repeat("fx.emitter a snow [1 2 3] 255 30\nnext\n", 61))
	r.Want("fx/emitters", `[{"color":255,"name":"a","position":[1,2,3],"rate":30,"size":0.08,"speed":1,"style":"snow"}]`)
	r.Send("fx.stop a")
	r.Frames(10)
	r.Want("fx/particles", "30")
}

func TestATrailFollowsItsObject(t *testing.T) {
	r := newRig(t)
	r.Send("object 1 1 [10 0 0 0 0 90]\nlook.visible 1 0\nfx.trail 1 smoke [0 0 2] -1 240 1e-6 1e-6\nnext\nnext")
	r.Want("fx/particles", "0")
	r.Send("look.visible 1 1\nobject 1 1 [18]\nnext")
	e, _ := shown(r)
	var xs []int
	for _, p := range e.Particles {
		xs = append(xs, int(p.Position.X()+0.5))
	}
	if want := []int{13, 15, 17, 19}; !slices.Equal(xs, want) {
		t.Errorf("particles at x = %v, want them along the path, at %v", xs, want)
	}
	r.Send("rm obj 1\nnext")
	r.Want("fx/emitters", "[]")
}

func TestLimitsOnParticlesAndEmitters(t *testing.T) {
	r := newRig(t)
	r.Send(strings.Repeat("fx.burst [] -1 100000\n", 3))
	for i := range maxEmitters + 1 {
		r.Send(fmt.Sprintf("fx.emitter %d fire []", i))
	}
	r.Frames(1)
	r.Want("fx/particles", "250000")
	r.WantErrors("the limit of 1024 emitters")
	if warnings := r.Lines(console.Warning); len(warnings) != 1 || !strings.Contains(warnings[0], "limit of 250000") {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestNoMoreThanThreeFlashesASecond(t *testing.T) {
	for _, between := range []string{"", "fx.stop", "client.reset"} {
		r := newRig(t)
		flashes, last := 0, uint8(0)
		for range 60 {
			r.Send(between + "\nfx.flash 0xff0000 0.1\nnext")
			e, _ := shown(r)
			if e.Flash.A > last {
				flashes++
			}
			last = e.Flash.A
		}
		if flashes != 3 {
			t.Errorf("%d flashes with %q between them", flashes, between)
		}
	}
}

func TestTheStrongestShakeWins(t *testing.T) {
	r := newRig(t)
	r.Send("fx.shake 0")
	r.Want("fx/shake", "0")
	r.Send("fx.shake 4 1\nfx.shake 1 9")
	r.Frames(30)
	r.Want("fx/shake", "1")
}

func TestStopAndResetSpareWhatComesAfter(t *testing.T) {
	for _, stop := range []string{"fx.stop", "client.reset"} {
		r := newRig(t)
		r.Send(everything + "next\nobject 1 1 []\nfx.glow 1 1 1\n" + stop + "\nobject 2 1 []\nfx.remove 2 9\nfx.burst [] -1 7\nnext")
		r.Want("fx/particles", "7")
		r.Want("fx/emitters", "[]")
		r.Want("fx/flash", "null")
		if tweens := r.Dump("fx/tweens"); strings.Count(tweens, "object") != 1 || !strings.Contains(tweens, `"object":2`) {
			t.Errorf("after %s the tweens are %s", stop, tweens)
		}
	}
}

func TestEffectsLeaveWithTheirServer(t *testing.T) {
	r := newRig(t)
	world := everything + "object 2 1 []\nfx.fade 2 0 9 out remove\nfx.glow 1 3 9\nnext\n"
	if err := os.WriteFile(filepath.Join(r.Dir, "other.zstar"), []byte(world), 0o600); err != nil {
		t.Fatal(err)
	}
	r.Send("contact other.zstar\nnext\nnext\nfx.stop")
	r.Want("objects/2/mesh", "1")
	r.Send("decontact\nnext")
	r.Want("fx", nothing)
	r.Want("objects/2", "")
	r.Want("look/objects/1/glow", "3")
	r.WantErrors()
}

func TestEffectsGoWithPrivateIDs(t *testing.T) {
	r := newRig(t)
	var id int
	r.Client.Do(func() { id, _ = r.Client.TakeIDs() })
	r.Send(fmt.Sprintf("object %d 1 []\nfx.glow %[1]d 1 9\nfx.trail %[1]d fire\nfx.emitter %[1]d fire []\nnext", id))
	r.Client.Do(func() { _ = r.Client.ReleaseIDs([]int{id})(r.Client.Scene) })
	r.Want("fx/tweens", "[]")
	r.Want("fx/emitters", "[]")
	r.WantErrors()
}

func BenchmarkFullOfParticles(b *testing.B) {
	r := newRig(b)
	r.Send("fx.emitter a blast [] -1 10000\nfx.emitter b fire [] -1 10000\nfx.emitter c snow [] -1 10000")
	r.Frames(120)
	for b.Loop() {
		r.Frames(1)
	}
}

func TestAWorldsOwnStyle(t *testing.T) {
	r := newRig(t)
	r.Send(`fx.style shot
fx.set shot life [2]
fx.set shot spread [0]
fx.set shot direction [1 0 0]
fx.set shot speed [4]
fx.set shot gravity [0 -10 0]
fx.burst [0 9 0] -1 3 0 0 shot`)
	r.Frames(60)
	e, _ := shown(r)
	for _, p := range e.Particles {
		if !p.Position.ApproxFuncEqual(mgl32.Vec3{4, 4, 0}, func(a, b float32) bool { return mgl32.Abs(a-b) < 0.01 }) {
			t.Errorf("after a second one is at %v", p.Position)
		}
	}
	r.Want("fx/particles", "3")
	r.Frames(61)
	r.Want("fx/particles", "0")
	r.Send("fx.set shot colour [1]\nfx.set shot life [0]\nfx.set shot gravity [1]\nfx.set slot life [1]\nfx.burst [] -1 0 0 0 slot")
	r.WantErrors("the property must be", "from 0.001 to 600", "from 3 to 3 values", "no such style", "shot")
}

func TestAnEmitterIsAimedAndPaused(t *testing.T) {
	r := newRig(t)
	r.Send("fx.set fountain gravity [0 0 0]\nfx.emitter a fountain [] -1 60\nfx.aim a [0 0 -1]\nfx.emitter a fountain [] -1 60")
	r.Frames(30)
	r.Send("fx.pause a 1")
	r.Frames(10)
	e, _ := shown(r)
	if len(e.Particles) != 30 || slices.ContainsFunc(e.Particles, func(p scene.Particle) bool { return p.Position.Normalize().Z() > -0.9 }) {
		t.Errorf("the particles are %v", e.Particles)
	}
	r.Send("fx.pause b 0")
	r.WantErrors(`there is no emitter "b"`)
}

func TestTheScreenFadesAndStays(t *testing.T) {
	r := newRig(t)
	r.Send("fx.fadeScreen 1 0.5 0xff")
	r.Frames(60)
	r.Want("fx/fade", `{"color":255,"opacity":1}`)
	r.Send("fx.fadeScreen 0")
	r.Frames(30)
	r.Want("fx/fade", `{"color":255,"opacity":0.5}`)
}
