package main

import (
	"fmt"
	"math/rand/v2"
	"os"
)

// particleWorld keeps 100,000 alive.
const particleWorld = "fx.style dust\nfx.set dust life [2]\nfx.set dust size [0.01]\nfx.emitter a dust [] -1 50000\ncamera [0 0 5]\nnext\n"

func measureEffects() {
	particles := medians(func() float64 { return frameTime(particleWorld, 1200) })[0]
	amount("100,000 particles, a frame with no picture", particles*1000, " ms", atMost(2))

	if flock, err := os.ReadFile("examples/effects/flock.tengo"); err != nil {
		skip("the boids", "they are read from the repository")
	} else {
		world := fmt.Sprintf("objectDef std:cone 4\nloadScript %s\nnext\n", dataURL(string(flock)))
		amount("500 boids in a script, a frame", 1000*medians(func() float64 { return frameTime(world, 300) })[0], " ms", atMost(5))
	}

	if hasDisplay() {
		amount("A 640 × 480 picture as text, drawn", 1000*medians(pixelFrame)[0], " ms", atMost(33))
	}
}

// pixelFrame returns the seconds from sending a picture until it is in the window at about its own size.
func pixelFrame() (seconds float64) {
	const frames = 30
	s := connect()
	defer s.close()
	s.send([]byte("objectDef std:quad 1\nobject 1 1 []\nlook.texture 1 1\nlook.scale 1 [4 3 1]\ncamera [0 0 3.9]\nnext\n"))
	pixels, random := make([]byte, 640*480*3), rand.NewChaCha8([32]byte{})
	for range frames {
		must(random.Read(pixels))
		seconds += s.send(s.add(s.add(nil, "look.pixels", 1, 640, 480, pixels), "next"))
	}
	return seconds / frames
}
