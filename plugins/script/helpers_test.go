package script_test

import "testing"

func TestNumbersAndVectors(t *testing.T) {
	r := newRig(t)
	r.wantValue("[z.mod(-0.5, 2), z.mod(-1, 3), z.mod(7, -2.0), z.smoothstep(2, 4, 3), z.smoothstep(1, 0, -5)]", "[1.5, 2, -1, 0.5, 1]")
	r.wantValue("n := z.noise(1.5, 2); [n == z.noise(1.5, 2, 0), n != z.noise(1.6, 2), n > -1 && n < 1]", "[true, true, true]")
	r.wantValue("[z.vec.limit([3, 4], 1), z.vec.distance([1, 1], [4, 5]), z.vec.mean([[1], [9], [3]], [0, 2])]", "[[0.6000000000000001, 0.8], 5, [2]]")
}

func TestNeighborsAgreeWithBruteForce(t *testing.T) {
	r := newRig(t)
	r.wantValue("z.neighbors([[0, 0], [3, 0], [1, 0], [9, 9]], 3, 2)", "[[2, 1], [2, 0], [0, 1], []]")
	r.load(`points := []
		for i := 0; i < 200; i++ { points = append(points, [z.random(0, 4), z.random(0, 4), i % 3]) }
		wrong := 0
		for i, near in z.neighbors(points, 1.5) {
			count := -1
			for p in points { if z.vec.distance(p, points[i]) <= 1.5 { count++ } }
			if count != len(near) { wrong++ }
		}
		z.log(wrong)`)
	r.wantLog("0")
}

func TestABufferBecomesATexture(t *testing.T) {
	r := newRig(t)
	r.load(`b := z.buffer(6)
		b.fill([1, 2]); b[0] = 300; b.rgb(1, 0x0a0b0c)
		z.send("bytes", b, len(b), b[2])
		z.on_load(func(url, id, failure) { z.log(url, id, failure != "") })
		z.look.pixels(3, 2, 1, b)
		z.textureSet("absent.png", 4)`)
	r.Frames(1)
	r.WantErrors("absent.png")
	r.wantLog("absent.png 4 true")
	r.Want("textures/3", `{"height":1,"width":2}`)
	r.run("b[6] = 1")
	r.WantErrors("does not fit a buffer of 6 bytes")
}
