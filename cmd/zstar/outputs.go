package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/disk/safefile"
)

func (s *session) writeDump() (err error) {
	if s.flags.dump == "" {
		return nil
	}
	var data []byte
	s.Client.Do(func() { data, err = json.Marshal(s.Client.Dump()) })
	if err != nil {
		return err
	}
	data = append(escapeUnprintable(data), '\n')
	if s.flags.dump == "-" {
		_, err = os.Stdout.Write(data)
		return err
	}
	return safefile.Replace(s.flags.dump, bytes.NewReader(data))
}

// escapeUnprintable escapes the characters in JSON that a terminal would act on, and that
// encoding/json leaves as they are. They can only be in its strings.
func escapeUnprintable(data []byte) []byte {
	escaped := make([]byte, 0, len(data)+1)
	for _, r := range string(data) {
		if console.IsUnprintable(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
}

func (s *session) writeScreenshot(take func() (*image.NRGBA, error)) error {
	if s.flags.screenshot == "" {
		return nil
	}
	img, err := take()
	if err != nil {
		return fmt.Errorf("cannot take the screenshot: %w", err)
	}
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		return err
	}
	return safefile.Replace(s.flags.screenshot, &data)
}

// streamedOutput is an output that is written all through a run. Unless it is a pipe or a
// device, it goes to a temporary file, and replaces its own only at the end.
type streamedOutput struct {
	*os.File
	// path is empty if File is the output itself.
	path string
}

func createStreamed(path string) (*streamedOutput, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &streamedOutput{File: file}, err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".zstar-")
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &fs.PathError{Op: "write", Path: path, Err: failed.Err}
	}
	os.Remove(file.Name()) // where an open file can do without its name, a kill leaves nothing
	return &streamedOutput{file, path}, nil
}

// close ends the output, and puts it in its place if it is good.
func (o *streamedOutput) close(good bool) (err error) {
	if o.path == "" {
		return o.Close()
	}
	if good {
		if _, err = o.Seek(0, io.SeekStart); err == nil {
			err = safefile.Replace(o.path, o.File)
		}
	}
	o.Close()
	os.Remove(o.Name())
	return err
}
