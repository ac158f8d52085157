package transport

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func TestTextFramesHoldWholeLinesHoweverTheyAreWritten(t *testing.T) {
	const wantText, wantBinary = "chatMSG \"client.binary\"\nnext\nclient.binary\n", "\x01\nclient.binary\n\xff"
	stream := []byte(wantText + wantBinary)
	for size := 1; size <= len(stream); size++ {
		var tracker lineTracker
		var allText, allBinary []byte
		for piece := range slices.Chunk(stream, size) {
			text, _, binary := tracker.split(piece)
			if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
				t.Errorf("in pieces of %d: the frame %q ends inside a line", size, text)
			}
			allText, allBinary = append(allText, text...), append(allBinary, binary...)
		}
		if string(allText) != wantText || string(allBinary) != wantBinary {
			t.Errorf("in pieces of %d: got %q and %q", size, allText, allBinary)
		}
	}
}

func TestALongLineIsNotKept(t *testing.T) {
	var tracker lineTracker
	start := strings.Repeat("x", maxHeld+1)
	for _, step := range []struct{ write, lines, unfinished string }{
		{"next\n" + start, "next\n", start}, {" ", "", " "}, {"client.binary\nne", "client.binary\n", ""}, {"xt\n", "next\n", ""},
	} {
		lines, unfinished, binary := tracker.split([]byte(step.write))
		if string(lines) != step.lines || string(unfinished) != step.unfinished || len(binary) > 0 {
			t.Errorf("%.20q gave %.20q, %.20q and %.20q", step.write, lines, unfinished, binary)
		}
	}
}
