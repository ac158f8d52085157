package video

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/zstar-go/zstar/runtime/disk/safefile"
)

// ffmpegFilm has ffmpeg encode the pictures as they come, and add the sound at the end. It works
// in a folder of its own, so the user's file name is never one of its arguments.
type ffmpegFilm struct {
	path, dir string
	encoder   *exec.Cmd
	pictures  io.WriteCloser
	count     int
}

func startFFmpeg(path string, size image.Point) (Film, error) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return nil, errors.New("this format needs the program ffmpeg, which is not installed; .gif and .png need none")
	}
	dir, err := os.MkdirTemp("", "zstar-video-")
	if err != nil {
		return nil, err
	}
	f := &ffmpegFilm{path: path, dir: dir}
	quality := "-crf 18"
	if f.extension() == ".webm" {
		quality = "-crf 28 -b:v 0 -deadline good -cpu-used 5"
	}
	// Players need even sides, and assume BT.709.
	f.encoder = f.command(fmt.Sprintf("-f rawvideo -pixel_format rgba -video_size %dx%d -framerate %d -i - "+
		"-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p %s silent%s", size.X, size.Y, Rate, quality, f.extension()))
	if f.pictures, err = f.encoder.StdinPipe(); err == nil {
		err = f.encoder.Start()
	}
	if err != nil {
		os.RemoveAll(dir)
		return nil, err
	}
	return f, nil
}

func (f *ffmpegFilm) extension() string { return strings.ToLower(filepath.Ext(f.path)) }

func (f *ffmpegFilm) command(arguments string) *exec.Cmd {
	cmd := exec.Command("ffmpeg", strings.Fields("-loglevel error -nostdin "+arguments)...)
	cmd.Dir, cmd.Stderr, cmd.SysProcAttr = f.dir, new(bytes.Buffer), apart()
	return cmd
}

func explain(cmd *exec.Cmd, err error) error {
	if err != nil {
		return fmt.Errorf("ffmpeg: %w: %.500s", err, bytes.TrimSpace(cmd.Stderr.(*bytes.Buffer).Bytes()))
	}
	return nil
}

func (f *ffmpegFilm) Wants(seconds float64) bool { return ticks(seconds, Rate) > f.count }

func (f *ffmpegFilm) Add(picture *image.NRGBA, seconds float64) error {
	for ; f.Wants(seconds); f.count++ {
		if _, err := f.pictures.Write(picture.Pix); err != nil {
			return explain(f.encoder, errors.Join(err, f.encoder.Wait()))
		}
	}
	return nil
}

func (f *ffmpegFilm) Finish(sound io.Reader) error {
	f.pictures.Close()
	if err := explain(f.encoder, f.encoder.Wait()); err != nil {
		return err
	}
	mux := f.command(fmt.Sprintf("-i silent%s -f wav -i - -c:v copy -movflags +faststart film%[1]s", f.extension()))
	mux.Stdin = sound
	if err := explain(mux, mux.Run()); err != nil {
		return err
	}
	film, err := os.Open(filepath.Join(f.dir, "film"+f.extension()))
	if err != nil {
		return err
	}
	defer film.Close()
	return safefile.Replace(f.path, film)
}

func (f *ffmpegFilm) Close() {
	if f.pictures.Close(); f.encoder.ProcessState == nil {
		_ = f.encoder.Wait() // the film is given up
	}
	os.RemoveAll(f.dir)
}
