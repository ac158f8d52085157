package quake

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/zstar-go/zstar/sdk"
	"github.com/zstar-go/zstar/sdk/server"
)

const (
	tickRate = 30
	tick     = 1.0 / tickRate
)

// The models and sounds count from 1, in the order of the lists below.
const (
	playerModel = 2 + iota
	gunModel
	rocketModel
	spitModel
	gibModel
	torchModel
	armorModel
	healthModel
	quadModel
	soldierModel
	knightModel
	hellKnightModel
	ogreModel
	demonModel
	wizardModel
	shamblerModel
)

const (
	shotSound = 1 + iota
	wakeSound
	deathSound
	pickupSound
	teleportSound
	zapSound
	fireSound
)

var (
	models = []string{
		"maps/court.bsp", "progs/player.mdl", "progs/v_rock2.mdl", "progs/missile.mdl", "progs/w_spike.mdl", "progs/gib1.mdl",
		"progs/flame.mdl", "progs/armor.mdl", "maps/b_bh25.bsp", "progs/quaddama.mdl", "progs/soldier.mdl", "progs/knight.mdl",
		"progs/hknight.mdl", "progs/ogre.mdl", "progs/demon.mdl", "progs/wizard.mdl", "progs/shambler.mdl",
	}
	sounds = []string{
		"weapons/sgun1.wav", "ogre/ogwake.wav", "player/udeath.wav", "items/armor1.wav", "misc/r_tele1.wav",
		"shambler/sboom.wav", "ambience/fire1.wav",
	}
)

// entity is a thing in the scene. With model 0 it is not seen.
type entity struct {
	state
	number   int
	baseline state
	// think runs in every tick, until the entity is gone.
	think func()
	gone  bool
}

// scene is one round of a fight, which every client watches through the marine's eyes.
type scene struct {
	s *server.Server
	// These are three of Quake's four destinations. The fourth, MSG_ONE, is a writer
	// that is flushed to one client.
	broadcast writer // MSG_BROADCAST: to all, and lost on a client that is behind
	all       writer // MSG_ALL: to all, without fail
	init      writer // MSG_INIT: to all, and to each who joins later

	time     float64
	random   *rand.Rand
	entities []*entity
	// spawned counts the entities that came after the baselines.
	spawned int

	marine   *marine
	monsters []*monster
	// eye is the view entity.
	eye           *entity
	killed, found int
	// ending is the message that has ended play, for those who join then.
	ending []byte
	over   bool
}

// playScene plays round after round, while anyone is watching.
func playScene(s *server.Server) {
	round := newScene(s)
	s.ResetInit(func() { setStage(s.Init) })
	round.signOn()

	watching := false
	whenLoaded(s, func(*server.Client) { watching = true })
	s.OnWorld(func(c *server.Client) { round.welcome(c) })
	s.OnTick(tickRate, func(server.Tick) {
		if watching = watching && len(s.Clients()) > 0; !watching {
			return
		}
		if round.over {
			round = newScene(s)
			s.ResetInit(func() { setStage(s.Init) })
			round.signOn()
			for _, c := range s.Clients() {
				round.welcome(c)
			}
		}
		round.step()
	})
}

// setStage sends what is no part of Quake's protocol: the plugin, and the map.
func setStage(to server.Dest) {
	to.LoadPlugin("plugin", "quake")
	to.LookSmooth(tick)
	dusk(to)
	buildCourt(to)
}

func newScene(s *server.Server) *scene {
	sc := &scene{s: s, random: rand.New(rand.NewPCG(1996, 15))}
	sc.populate()
	sc.eye = sc.marine.entity
	for i, e := range sc.entities {
		e.number, e.baseline = i+1, e.state
	}
	return sc
}

// spawn adds an entity. Those that come during play take turns with some numbers.
func (sc *scene) spawn(s state) *entity {
	const first, spare = 200, 200
	e := &entity{state: s, number: first + sc.spawned%spare}
	sc.spawned++
	sc.entities = append(sc.entities, e)
	return e
}

// after runs f in some seconds.
func (sc *scene) after(seconds float64, f func()) {
	timer, due := sc.spawn(state{}), sc.time+seconds
	timer.think = func() {
		if timer.gone = sc.time >= due; timer.gone {
			f()
		}
	}
}

// signOn describes the level.
func (sc *scene) signOn() {
	w := &sc.init
	w.byte(svcServerInfo)
	w.Int32(15)
	w.byte(1, 0) // one player, and no deathmatch
	w.string("The Ember Court")
	for _, name := range slices.Concat(models, []string{""}, sounds, []string{""}) {
		w.string(name)
	}
	w.byte(svcCDTrack, 4, 4)
	w.byte(svcSignonNum, 1)
	for _, e := range sc.entities {
		w.byte(svcSpawnBaseline)
		w.entity(e)
		w.state(e.baseline)
	}
	for _, at := range torches() {
		w.byte(svcSpawnStatic)
		w.state(state{model: torchModel, at: at})
		w.byte(svcSpawnStaticSound)
		w.position(at)
		w.byte(fireSound, 128, 3*64)
	}
	w.byte(svcSignonNum, 2)
	w.byte(svcLightStyle, 1)
	w.string("mnlmomlnmpmlknmolm")
	w.stat(statMonsters, len(sc.monsters))
	w.stat(statSecrets, 1)
	w.byte(svcSignonNum, 3)
	w.flush(sc.s.Init, sc.marine.view)
}

// welcome tells one client what has happened so far.
func (sc *scene) welcome(c *server.Client) {
	var one writer
	one.byte(svcSetView)
	one.entity(sc.eye)
	one.stat(statKilled, sc.killed)
	one.stat(statFound, sc.found)
	one.say(svcPrint, fmt.Sprintf("You are watching as spectator %d\n", c.ID))
	one.Bytes(sc.ending)
	sc.frame(&one)
	one.flush(c.Dest, sc.marine.view)
	c.Next()
}

// step runs one tick.
func (sc *scene) step() {
	sc.time += tick
	for _, e := range sc.entities {
		if e.effects = 0; e.think != nil && !e.gone {
			e.think()
		}
	}
	sc.entities = slices.DeleteFunc(sc.entities, func(e *entity) bool { return e.gone })

	var datagram writer
	sc.frame(&datagram)
	datagram.Bytes(sc.broadcast.Data())
	sc.broadcast = writer{}
	sc.all.flush(sc.s.All, sc.marine.view)
	datagram.flush(sc.s.Unreliable, sc.marine.view)
	sc.s.All.Next()
}

// frame writes the time, and all that is to be seen at it.
func (sc *scene) frame(w *writer) {
	w.byte(svcTime)
	w.Float32(sc.time)
	sc.marine.clientData(w)
	for _, e := range sc.entities {
		if e.model != 0 || e == sc.eye {
			w.update(e)
		}
	}
}

// finish shows the three screens that end a game, and then ends the round.
func (sc *scene) finish() {
	sc.marine.think = nil
	sc.eye = sc.spawn(state{at: sdk.Vec3{X: 420, Y: -330, Z: 240}, pitch: 17, yaw: 142})
	sc.all.byte(svcSetView)
	sc.all.entity(sc.eye)
	show := func(write func(w *writer)) {
		var w writer
		write(&w)
		sc.ending = w.Data()
		sc.all.Bytes(sc.ending)
	}
	show(func(w *writer) { w.byte(svcIntermission) })
	sc.after(4, func() {
		sc.all.byte(svcCDTrack, 2, 3)
		show(func(w *writer) {
			w.say(svcFinale, "The last of them falls, and the court is still.\nBut the lava has not cooled,\nand the gate will open again.")
		})
	})
	sc.after(9, func() { show(func(w *writer) { w.byte(svcSellScreen) }) })
	sc.after(12, func() { sc.over = true })
}
