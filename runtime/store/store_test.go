package store

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/zstar-go/zstar/runtime/asset"
)

var here = asset.Origin{Host: "a.example:7420"}

func open(t *testing.T, dir string) *Store {
	s := New(dir, func(err error) { t.Error(err) })
	t.Cleanup(s.Wait)
	return s
}

func TestTwoClientsAtOnceLoseNothing(t *testing.T) {
	dir := t.TempDir()
	var clients sync.WaitGroup
	var keys [2][]byte
	for n := range keys {
		clients.Go(func() {
			s := open(t, dir)
			for i := range 50 {
				if err := s.Put(here, fmt.Sprint(n, " ", i), []byte{1}); err != nil {
					t.Error(err)
				}
			}
			keys[n], _ = s.Identity(here)
			s.Wait()
		})
	}
	clients.Wait()
	s := open(t, dir)
	if list, err := s.List(); err != nil || len(list) != 1 || list[0].Values != 100 || keys[0] == nil || string(keys[0]) != string(keys[1]) {
		t.Fatalf("got %v, %v, and the keys %x", list, err, keys)
	}
	for _, other := range []asset.Origin{{Host: "a.example:1"}, {Host: here.Host, Encrypted: true}, {Host: here.Host, Encrypted: true, Key: "ab"}} {
		if key, _ := s.Identity(other); s.Holds(other) || string(key) == string(keys[0]) {
			t.Errorf("%+v shares something", other)
		}
	}
	if err := s.Forget(here); err != nil || s.Holds(here) {
		t.Errorf("it is not forgotten: %v", err)
	}
}

func TestQuota(t *testing.T) {
	s, half := open(t, ""), make([]byte, Quota/2)
	if err := errors.Join(s.Put(here, "a", half), s.Put(here, "a", half)); err != nil {
		t.Fatal(err)
	}
	if !errors.Is(s.Put(here, "b", half), ErrLimit) || !errors.Is(s.Put(here, strings.Repeat("k", MaxKey+1), []byte{1}), ErrLimit) {
		t.Error("it took too much")
	}
	if err := errors.Join(s.Put(here, "a", nil), s.Put(here, "b", half)); err != nil {
		t.Errorf("deleting made no room: %v", err)
	}
}

func TestFormat(t *testing.T) {
	for content, want := range map[string]string{
		`{"version":1,"origin":{"host":"a.example:7420"},"values":{"k":"aGk="}}`: "hi",
		`{"version":2,"values":7}`: "needs a newer zstar", `{"version":1,"val`: "is damaged",
	} {
		s := open(t, t.TempDir())
		if err := os.WriteFile(s.path(here), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		value, err := s.Get(here, "k")
		if !strings.Contains(fmt.Sprintf("%s %v", value, err), want) || (s.Put(here, "k", value) == nil) != (err == nil) {
			t.Errorf("%s gives %q, %v", content, value, err)
		}
	}
}
