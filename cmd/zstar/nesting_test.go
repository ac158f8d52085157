package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

// chain makes the objects from first to last, each one unit from the one before,
// and links them from the tip.
func chain(first, last int) string {
	var b strings.Builder
	for id := last; id >= first; id-- {
		fmt.Fprintf(&b, "object %d 1 [1]\n", id)
		if id > first {
			fmt.Fprintf(&b, "look.parent %d %d\n", id, id-1)
		}
	}
	return b.String()
}

func TestDeepParentChainIsRefusedInAnyOrder(t *testing.T) {
	const tooDeep = "objects would be nested more than the limit of 200 deep"
	halves := chain(1, 150) + chain(151, 300)
	spare := "object 999 1 [1]\nlook.parent 999 150\n"
	for name, c := range map[string]struct{ lines, refused string }{
		"from the tip":   {chain(1, 300), "look.parent"},
		"in the middle":  {halves + "look.parent 151 150\n", "look.parent"},
		"by cp":          {halves + spare + "cp obj 999 151\n", "cp"},
		"by mv":          {halves + spare + "mv obj 999 151\n", "mv"},
		"by a latecomer": {halves + "look.parent 151 999\nnext\n" + spare, "look.parent"},
	} {
		t.Run(name, func(t *testing.T) {
			zstartest.World(t, map[string]string{"world.zstar": c.lines + "next\n"}).WantErrors(c.refused + ": " + tooDeep)
		})
	}
	result := zstartest.World(t, map[string]string{
		"world.zstar": chain(1, 201) + "next\n" + `tclcmd "z.emit(\"systemMSG\", string(z.read.object(201).world[0]))"` + "\n",
	})
	result.WantErrors()
	result.WantSaid("201")
}
