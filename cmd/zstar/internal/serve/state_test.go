package serve_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

func TestALateVisitorGetsThePresent(t *testing.T) {
	// The program reports a client's chat only after its whole history.
	const program = `echo objectDef std:cube 1
for i in $(seq 500); do echo "object 1 1 [$i 0 0]"; echo "object 2 1 [0 0 0]"; echo next; done
echo "look.color 1 255"; echo next
while read line; do case "$line" in *chatMSG*) echo 'chatMSG "done" 0';; esac; done`
	_, u := start(t, t.TempDir(), "--", "sh", "-c", program)
	untilDone := func() (lines []string) {
		p := join(t, u)
		for p.say(`chatMSG "well?" 0`); p.lines.Scan() && !strings.Contains(p.lines.Text(), "done"); {
			lines = append(lines, p.lines.Text())
		}
		return lines
	}
	untilDone()
	late := untilDone()
	if len(late) > 20 {
		t.Errorf("it got %d lines", len(late))
	}
	r := zstartest.World(t, map[string]string{"world.zstar": strings.Join(late, "\n")})
	r.WantErrors()
	r.Want("objects/1/pose", "[500,0,0,0,0,0]")
	r.Want("meshes/1/triangles", "12")
}

func TestABrowserGetsAPage(t *testing.T) {
	_, u := start(t, zstartest.Folder(t, map[string]string{"world.zstar": "next\n"}), ".")
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+u.Host+`/?"><script>`, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Accept", "text/html")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	if err != nil || !strings.Contains(string(page), `href="zstar://`+u.Host) || strings.Contains(string(page), "<script>") {
		t.Errorf("%v: %s", err, page)
	}
}
