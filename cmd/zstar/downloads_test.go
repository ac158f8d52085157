package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/zstar-go/zstar/cmd/zstartest"
)

func TestAFileThatManyMeshesNameIsFetchedOnceInABatch(t *testing.T) {
	var asked atomic.Int32
	var batch strings.Builder
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		switch r.URL.Path {
		case "/world.zstar":
			fmt.Fprint(w, batch.String(), "next\n")
		case "/shared.mtl":
			asked.Add(1)
			fmt.Fprint(w, "newmtl red\nKd 1 0 0\n")
		default:
			fmt.Fprint(w, "mtllib shared.mtl\nusemtl red\n", triangleOBJ)
		}
	}))
	defer web.Close()
	for i := range 100 {
		fmt.Fprintf(&batch, "objectDef %s/%d.obj %[2]d\n", web.URL, i)
	}
	want := func(after string) {
		t.Helper()
		if n := asked.Swap(0); n != 1 {
			t.Errorf("%s, it was fetched %d times", after, n)
		}
	}
	zstartest.Headless(t, t.TempDir(), web.URL+"/world.zstar").Wait().Want("meshes/99/area", "2")
	want("in a world file")

	_, conn := connect(t)
	conn.Sync(batch.String())
	want("from a live server")
	conn.Send(batch.String() + "next")
	for range 100 {
		conn.Until("client.loaded")
	}
	want("after a sync")
	conn.Sync(batch.String())
	want("after a next")
}
