package canvas

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestTextIsLaidOutInItsOwnDirections(t *testing.T) {
	for text, want := range map[string]string{"ab אב 12 גד cd": "ab דג 12 בא cd", "אב cd!": "!cd בא", "ab\u202ecd": "ab\u202ecd"} {
		clusters := Style{}.Clusters(text)
		slices.SortStableFunc(clusters, func(a, b Cluster) int { return int(100 * (a.X - b.X)) })
		got := ""
		for _, c := range clusters {
			got += text[c.Start:c.End]
		}
		if got != want {
			t.Errorf("%q shows as %q, want %q", text, got, want)
		}
	}
}

func TestLinesBreakWhereUnicodeAllows(t *testing.T) {
	const text = "今天天气很好，我们去公园散步（带上小狗）。然后回家吃饭，看书，睡觉。"
	for width := float32(45); width < 200; width += 7 {
		lines := Style{}.Wrap(text, width)
		for _, line := range lines {
			if strings.ContainsAny(line[:3], "，。）") || strings.HasSuffix(line, "（") || strings.Join(lines, "") != text {
				t.Errorf("at a width of %v the lines are %q", width, lines)
			}
		}
	}
}

func TestTriangulateLeavesHoles(t *testing.T) {
	area := 0.0
	for _, p := range Triangulate([][]Point{{{0, 0}, {4, 0}, {4, 4}, {2, 6}, {0, 4}}, {{1, 1}, {1, 3}, {3, 1}}}) {
		area += math.Abs(float64((p[1].X-p[0].X)*(p[2].Y-p[0].Y)-(p[2].X-p[0].X)*(p[1].Y-p[0].Y))) / 2
	}
	if area != 18 {
		t.Errorf("the area is %v, want 18", area)
	}
}
