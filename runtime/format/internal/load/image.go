package load

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // The picture formats register themselves.
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/zstar-go/zstar/runtime/asset/budget"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	maxScannedPixels = 1 << 32
	// decodingBytes is about the most that a pixel takes while it is decoded and converted.
	decodingBytes = 12
)

// Image decodes a picture, once its header shows that it is within the limits.
func Image(ctx context.Context, data []byte, limits scene.Limits) (*scene.Texture, error) {
	return decode(ctx, data, func(width, height int) error { return fitTexture(width, height, limits, 0) })
}

func decode(ctx context.Context, data []byte, admit func(width, height int) error) (*scene.Texture, error) {
	config, kind, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("not a PNG, JPEG, GIF, BMP or WebP picture")
	}
	if err != nil {
		return nil, fmt.Errorf("damaged %s picture: %w", kind, err)
	}
	if err := admit(config.Width, config.Height); err != nil {
		return nil, err
	}
	// Each scan of a progressive JPEG visits the whole picture, for a few bytes.
	if kind == "jpeg" && int64(bytes.Count(data, []byte{0xff, 0xda}))*int64(config.Width)*int64(config.Height) > maxScannedPixels {
		return nil, errors.New("the JPEG picture has too many scans for its size")
	}
	if err := budget.Take(ctx, decodingBytes*int64(config.Width)*int64(config.Height)); err != nil {
		return nil, err
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("damaged %s picture: %w", kind, err)
	}
	// A GIF's first frame may cover only a part of the picture.
	bounds := image.Rect(0, 0, config.Width, config.Height)
	out, ok := img.(*image.NRGBA)
	if ok && out.Rect == bounds {
		return scene.NewTexture(out), nil
	}
	out = image.NewNRGBA(bounds)
	var target draw.Image = out
	if o, ok := img.(interface{ Opaque() bool }); ok && o.Opaque() {
		// The pixels are the same, and draw has fast paths only into RGBA.
		target = &image.RGBA{Pix: out.Pix, Stride: out.Stride, Rect: bounds}
	}
	draw.Draw(target, bounds, img, image.Point{}, draw.Src)
	return scene.NewTexture(out), nil
}

func fitTexture(width, height int, limits scene.Limits, used int64) error {
	switch {
	case width <= 0 || height <= 0:
		return errors.New("the picture has no pixels")
	case max(width, height) > limits.TextureSide:
		return fmt.Errorf("a picture of %d by %d: %w", width, height, Limit("%d pixels a side", limits.TextureSide))
	case used+4*int64(width)*int64(height) > limits.Bytes:
		return Limit("%s of scene data", size(limits.Bytes))
	}
	return nil
}

// AdmitTexture counts a picture against the limits before it is made.
func (j *Job) AdmitTexture(width, height int) error {
	if err := fitTexture(width, height, j.Limits, j.textureBytes); err != nil {
		return err
	}
	j.textureBytes += 4 * int64(width) * int64(height)
	return j.Err()
}

type textureResult struct {
	texture *scene.Texture
	err     error
}

// Texture decodes a picture. Equal data gives the same texture.
func (j *Job) Texture(data []byte) (*scene.Texture, error) {
	if err := j.Work(len(data) / 16); err != nil {
		return nil, err
	}
	key := string(digest(data))
	result, ok := j.textures[key]
	if !ok {
		result.texture, result.err = decode(j.ctx, data, j.AdmitTexture)
		j.textures[key] = result
	}
	return result.texture, result.err
}

// OpenTexture returns the picture that a file refers to.
func (j *Job) OpenTexture(from File, ref string) (*scene.Texture, error) {
	key := reference{from: from.Name, ref: ref}
	result, ok := j.pictures[key]
	if !ok {
		var f File
		if f, result.err = j.Open(from, ref); result.err == nil {
			result.texture, result.err = j.Texture(f.Data)
		}
		j.pictures[key] = result
	}
	return result.texture, result.err
}

func digest(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:]
}
