// Package watch tells when local files are saved.
package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet lets an editor finish: one save is often several writes and a rename.
const quiet = 40 * time.Millisecond

// Watcher watches files and folders. Its zero value is ready to use, and its
// methods may be called from any goroutine.
type Watcher struct {
	mu      sync.Mutex
	notify  *fsnotify.Watcher
	watches []*watch
	// saving lets one saved function run at a time.
	saving sync.Mutex
}

type watch struct {
	paths []string
	timer *time.Timer
	// lost is true while a folder of one of the paths is gone.
	lost bool
}

// Watch calls saved, from another goroutine, when one of some absolute paths has
// been written or replaced. A folder is a plugin's, so in and below it only Go
// source counts: pictures and recordings may be written there all the time.
func (w *Watcher) Watch(paths []string, saved func()) (stop func(), err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.notify == nil {
		if w.notify, err = fsnotify.NewWatcher(); err != nil {
			return nil, err
		}
		go w.listen(w.notify)
	}
	added := &watch{timer: time.AfterFunc(time.Hour, func() {
		w.saving.Lock()
		defer w.saving.Unlock()
		saved()
	})}
	added.timer.Stop()
	for _, path := range paths {
		// An editor may replace a link, or write to what it points to.
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			return nil, err
		}
		for _, p := range []string{path, target} {
			// An atomic save makes a new file, so it is the folder that is watched.
			if err := w.notify.Add(filepath.Dir(p)); err != nil {
				return nil, err
			}
		}
		w.addTree(target)
		added.paths = append(added.paths, path, target)
	}
	// A save that came while an earlier watch of the same paths was being replaced
	// is not lost: that one's timer is left to fire.
	w.watches = append(w.watches, added)
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.watches = slices.DeleteFunc(w.watches, func(other *watch) bool { return other == added })
	}, nil
}

// addTree watches a folder and those below it, as far as it can.
func (w *Watcher) addTree(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		if path != root && ignored(entry.Name()) || w.notify.Add(path) != nil {
			return fs.SkipDir
		}
		return nil
	})
}

func ignored(name string) bool { return strings.HasPrefix(name, ".") }

func isSource(path string) bool {
	return strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") || filepath.Base(path) == "go.mod"
}

func (w *Watcher) listen(notify *fsnotify.Watcher) {
	for {
		select {
		case event, open := <-notify.Events:
			if !open {
				return
			}
			w.changed(event)
		case err := <-notify.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				w.allChanged() // a save may be among the events that were lost
			}
		}
	}
}

func (w *Watcher) allChanged() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, each := range w.watches {
		each.timer.Reset(quiet)
	}
}

func (w *Watcher) changed(event fsnotify.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, each := range w.watches {
		for _, path := range each.paths {
			if event.Has(fsnotify.Remove|fsnotify.Rename) && event.Name == filepath.Dir(path) && !each.lost {
				each.lost = true
				go w.await(each)
			}
			// A folder that takes the place of another is not watched yet.
			if event.Name == path && event.Has(fsnotify.Create) {
				w.addTree(path)
			}
			inside := strings.HasPrefix(event.Name, path+string(filepath.Separator)) && !ignored(filepath.Base(event.Name))
			if inside && event.Has(fsnotify.Create) {
				w.addTree(event.Name)
			}
			if inside && isSource(event.Name) && event.Op != fsnotify.Chmod || event.Name == path && event.Has(fsnotify.Create|fsnotify.Write) {
				each.timer.Reset(quiet)
			}
		}
	}
}

// await looks for a watch's folders until they are back. Nothing can be watched while it is not there.
func (w *Watcher) await(lost *watch) {
	for waiting := true; waiting; {
		time.Sleep(200 * time.Millisecond)
		w.mu.Lock()
		if waiting = slices.Contains(w.watches, lost); waiting {
			waiting = slices.ContainsFunc(lost.paths, func(path string) bool {
				_, err := os.Stat(path)
				return err != nil || w.notify.Add(filepath.Dir(path)) != nil
			})
			if lost.lost = waiting; !waiting {
				for _, path := range lost.paths {
					w.addTree(path)
				}
				lost.timer.Reset(quiet)
			}
		}
		w.mu.Unlock()
	}
}

// Close stops all watching.
func (w *Watcher) Close() {
	w.mu.Lock()
	notify := w.notify
	w.watches = nil
	w.mu.Unlock()
	if notify != nil {
		notify.Close()
	}
}
