package load

import (
	"bytes"
	"cmp"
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
	"github.com/zstar-go/zstar/runtime/format/internal/picture"
	"github.com/zstar-go/zstar/runtime/scene"
)

const (
	maxScannedPixels = 1 << 32
	// pixelBytes is the scene data in a pixel, and highRangeBytes that in one of a Radiance picture.
	pixelBytes, highRangeBytes = 4, 16
	// decodingCopies is about how many times its scene data a picture takes while it is decoded.
	decodingCopies = 3
)

// PictureOptions say how a picture is to be read.
type PictureOptions struct {
	// IgnoreExif leaves a photo as it is stored, and does not turn it upright.
	IgnoreExif bool
	// KeepColors is for a picture whose alpha is no opacity, so that the colours under an alpha of 0 count.
	KeepColors bool
}

// admission counts a picture against the limits before it is made.
type admission func(width, height int, bytesEach int64) error

// Image decodes a picture, once its header shows that it is within the limits.
func Image(ctx context.Context, f File, limits scene.Limits) (*scene.Texture, error) {
	return decode(f, PictureOptions{}, func(width, height int, bytesEach int64) error {
		_, err := admit(ctx, width, height, bytesEach, limits, 0)
		return err
	})
}

func decode(f File, o PictureOptions, admit admission) (*scene.Texture, error) {
	if picture.IsRadiance(f.Data) {
		return decodeRadiance(f.Data, admit)
	}
	img, err := decodeSigned(f.Data, admit)
	if tga, ok := picture.OpenTGA(f.Data); ok && errors.Is(err, errNoPicture) && (f.MayBe(".tga") || tga.Proven()) {
		if err = admit(tga.Width, tga.Height, pixelBytes); err == nil {
			img, err = tga.Decode()
		}
	}
	if err != nil {
		return nil, err
	}
	if !o.IgnoreExif {
		img = picture.ExifOrientation(f.Data).Apply(img)
	}
	if o.KeepColors {
		return &scene.Texture{Image: img, Translucent: !img.Opaque()}, nil
	}
	return scene.NewTexture(img), nil
}

func decodeRadiance(data []byte, admit admission) (*scene.Texture, error) {
	r, err := picture.OpenRadiance(data)
	if err != nil {
		return nil, err
	}
	if err := admit(r.Width, r.Height, highRangeBytes); err != nil {
		return nil, err
	}
	rgb, width, height, err := r.Decode()
	if err != nil {
		return nil, err
	}
	return scene.NewHighRangeTexture(width, height, rgb), nil
}

var errNoPicture = errors.New("not a PNG, JPEG, GIF, BMP, WebP, TGA or Radiance picture")

// decodeSigned decodes the formats that the image package knows by their signatures.
func decodeSigned(data []byte, admit admission) (*image.NRGBA, error) {
	config, kind, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, errNoPicture
	}
	if err != nil {
		return nil, fmt.Errorf("damaged %s picture: %w", kind, err)
	}
	if err := admit(config.Width, config.Height, pixelBytes); err != nil {
		return nil, err
	}
	// Each scan of a progressive JPEG visits the whole picture, for a few bytes.
	if kind == "jpeg" && int64(bytes.Count(data, []byte{0xff, 0xda}))*int64(config.Width)*int64(config.Height) > maxScannedPixels {
		return nil, errors.New("the JPEG picture has too many scans for its size")
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("damaged %s picture: %w", kind, err)
	}
	// A GIF's first frame may cover only a part of the picture.
	bounds := image.Rect(0, 0, config.Width, config.Height)
	out, ok := img.(*image.NRGBA)
	if ok && out.Rect == bounds && out.Stride == 4*config.Width {
		return out, nil
	}
	out = image.NewNRGBA(bounds)
	var target draw.Image = out
	if o, ok := img.(interface{ Opaque() bool }); ok && o.Opaque() {
		// The pixels are the same, and draw has fast paths only into RGBA.
		target = &image.RGBA{Pix: out.Pix, Stride: out.Stride, Rect: bounds}
	}
	draw.Draw(target, bounds, img, image.Point{}, draw.Src)
	return out, nil
}

// admit returns a picture's scene data in bytes, once there is memory to decode it.
func admit(ctx context.Context, width, height int, bytesEach int64, limits scene.Limits, used int64) (int64, error) {
	n := bytesEach * int64(width) * int64(height)
	switch {
	case width <= 0 || height <= 0:
		return 0, errors.New("the picture has no pixels")
	case max(width, height) > limits.TextureSide:
		return 0, fmt.Errorf("a picture of %d by %d: %w", width, height, Limit("%d pixels a side", limits.TextureSide))
	case used+n > limits.Bytes:
		return 0, Limit("%s of scene data", size(limits.Bytes))
	}
	return n, cmp.Or(ctx.Err(), budget.Take(ctx, decodingCopies*n))
}

// AdmitTexture counts a picture against the limits before it is made.
func (j *Job) AdmitTexture(width, height int) error { return j.admit(width, height, pixelBytes) }

func (j *Job) admit(width, height int, bytesEach int64) error {
	n, err := admit(j.ctx, width, height, bytesEach, j.Limits, j.textureBytes)
	j.textureBytes += n
	return err
}

// textureKey names a picture by the digest of its content, or by its URL and the file that has that.
type textureKey struct {
	digest    string
	reference reference
	options   PictureOptions
}

type textureResult struct {
	texture *scene.Texture
	err     error
}

// Texture decodes a picture. Equal data gives the same texture.
func (j *Job) Texture(f File, o PictureOptions) (*scene.Texture, error) {
	if err := j.Work(len(f.Data) / 16); err != nil {
		return nil, err
	}
	key := textureKey{digest: string(digest(f.Data)), options: o}
	result, ok := j.textures[key]
	if ok {
		return result.texture, result.err
	}
	other := key
	other.options.KeepColors = !o.KeepColors
	// An opaque picture is the same either way.
	if result = j.textures[other]; result.texture == nil || result.texture.Translucent {
		result.texture, result.err = decode(f, o, j.admit)
	}
	j.textures[key] = result
	return result.texture, result.err
}

// OpenTexture returns the picture that a file refers to.
func (j *Job) OpenTexture(from File, ref string, o PictureOptions) (*scene.Texture, error) {
	key := textureKey{reference: reference{from: from.Name, ref: ref}, options: o}
	result, ok := j.textures[key]
	if !ok {
		var f File
		if f, result.err = j.Open(from, ref); result.err == nil {
			result.texture, result.err = j.Texture(f, o)
		}
		j.textures[key] = result
	}
	return result.texture, result.err
}

func digest(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:]
}
