package shell

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/zstar-go/zstar/runtime/asset"
)

// pictureWait is long enough for any frame. A minimised window makes none.
const pictureWait = 30 * time.Second

func (s *Shell) screenshot(name string) (err error) {
	if s.Screenshot == nil {
		return errors.New("this run makes no pictures")
	}
	path := oneWord(name)
	if path == "" {
		path = time.Now().Format("zstar-20060102-150405")
	}
	path = asset.Abs(s.client.Dir, path)
	pictures := make(chan *image.NRGBA, 1)
	s.Screenshot(func(picture *image.NRGBA) { pictures <- picture })
	s.client.Unlocked(func() {
		var picture *image.NRGBA
		select {
		case picture = <-pictures:
		case <-s.client.Context().Done():
		case <-time.After(pictureWait):
		}
		if picture == nil {
			err = errors.New("no picture was drawn")
			return
		}
		path, err = savePicture(path, picture)
	})
	if err == nil {
		s.say("saved %s", path)
	}
	return err
}

// savePicture writes a new file, with a number in its name if the name is taken.
func savePicture(path string, picture image.Image) (string, error) {
	stem := strings.TrimSuffix(path, ".png")
	path = stem + ".png"
	for n := 2; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			path = fmt.Sprintf("%s-%d.png", stem, n)
			continue
		}
		if err != nil {
			return "", err
		}
		if err = errors.Join(png.Encode(file, picture), file.Close()); err != nil {
			os.Remove(path)
		}
		return path, err
	}
}
