package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/console"
)

const (
	// maxLogSize is the size at which the error log becomes the old one.
	maxLogSize = 1 << 20
	// maxLogEntry is how many characters of one error are kept.
	maxLogEntry = 4000
)

// logError adds an error to the user's log. Standard error has it too, so a
// failure here is not worth another.
func logError(text string) {
	if dir, err := stateDir(); err == nil {
		_ = appendError(filepath.Join(dir, "zstar", "errors.log"), text)
	}
}

// stateDir returns the folder for logs, which package os does not know of.
func stateDir() (string, error) {
	if dir := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir()
	case "darwin":
		return filepath.Join(home, "Library", "Logs"), err
	}
	return filepath.Join(home, ".local", "state"), err
}

// appendError opens the log for each entry and appends it in one write, so that
// several clients can share the log, and any of them can start a new one.
func appendError(path, text string) error {
	entry := fmt.Sprintf("%s [%d] %.*s\n", time.Now().Format(time.RFC3339), os.Getpid(), maxLogEntry, console.Printable(asset.RedactText(text)))
	info, err := os.Stat(path)
	switch {
	case err != nil:
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	case !info.Mode().IsRegular():
		err = fs.ErrInvalid // opening a pipe could block
	case info.Size()+int64(len(entry)) > maxLogSize:
		if err = os.Rename(path, path+".old"); errors.Is(err, fs.ErrNotExist) {
			err = nil // another client was first
		}
	}
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(entry)
	return errors.Join(err, file.Close())
}
