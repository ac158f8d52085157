package sound

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/asset/budget"
	"github.com/zstar-go/zstar/runtime/audio"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/decoder"
	"github.com/zstar-go/zstar/runtime/scene"
)

// The kinds that sndload takes.
const kindSong, kindClip = 0, 1

func (p *Player) load(c *client.Call) error {
	ref, kind, id := c.Text(0), c.Int(1), c.Int(2)
	if kind != kindSong && kind != kindClip {
		return fmt.Errorf("the kind must be 1 for a clip or 0 for a tracker song, not %d", kind)
	}
	if err := c.CheckID(id); err != nil {
		return err
	}
	s := &sound{id: id, owner: c.Server, era: c.Client.Era(), volume: 1, pitch: 1, reach: defaultReach}
	p.loading[s] = true
	op := c.Load(ref, key(id), func(ctx context.Context, file asset.File, _ *client.Request) (client.Asset, error) {
		decoded, err := p.decode(ctx, s.owner, audio.File{Data: file.Data, Song: kind == kindSong})
		if err != nil {
			return client.Asset{}, err
		}
		p.client.Do(func() { err = p.admit(s, decoded) })
		return client.Asset{Bytes: decoded.Bytes()}, err
	})
	// Unlike an Asset's Apply, this runs after a failure too.
	op.Apply = func(*scene.Scene) error {
		p.put(s)
		return nil
	}
	c.RunOp(op)
	return nil
}

// decode runs without the lock.
func (p *Player) decode(ctx context.Context, owner *client.Server, file audio.File) (decoded *audio.Sound, err error) {
	if p.decoder == nil {
		return audio.Silence(), nil
	}
	if err := p.client.MayDecode(owner); err != nil {
		return nil, err
	}
	// How far a file unpacks is not known in advance.
	if bytes.HasPrefix(file.Data, []byte{0x1f, 0x8b}) {
		if err := budget.Take(ctx, 2*p.client.Limits.Download); err != nil {
			return nil, err
		}
	}
	if file.Data, err = asset.Gunzip(file.Data, p.client.Limits.Download); err != nil {
		return nil, err
	}
	decoded, err = p.decoder.Load(ctx, file)
	return decoded, private(err)
}

// private keeps a guest's words from servers, since it has seen others' files.
func private(err error) error {
	if _, ok := errors.AsType[decoder.GuestError](err); ok {
		return client.Private(err, "the file is not a sound, or is damaged or cut short")
	}
	return err
}

// admit counts a sound against the limits as soon as it is decoded, because it may
// yet have to wait for earlier loads.
func (p *Player) admit(s *sound, decoded *audio.Sound) error {
	refuse := func(format string, limit int64) error {
		err := fmt.Errorf(format+"; snd.free makes room", limit)
		return client.Private(err, err.Error()) // it quotes no file, so the server may see it
	}
	switch {
	case !p.loading[s]:
		return nil
	case p.bytes+decoded.Bytes() > p.limits.Bytes:
		return refuse("more than the limit of %d MiB of sound", p.limits.Bytes>>20)
	case p.sounds[s.id] == nil && len(p.sounds)+p.admitted >= p.limits.Sounds:
		return refuse("more than the limit of %d sounds", int64(p.limits.Sounds))
	}
	s.Sound = decoded
	p.bytes += s.Bytes()
	p.admitted++
	return nil
}

// put ends a load. If that went well and is still wanted, its sound gets the ID.
func (p *Player) put(s *sound) {
	if p.abandon(s) && s.owner.Context().Err() == nil {
		p.remove(p.sounds[s.id])
		p.sounds[s.id] = s
		p.bytes += s.Bytes()
	}
}

// abandon stops counting a load, and reports whether it had been admitted.
func (p *Player) abandon(s *sound) bool {
	admitted := p.loading[s] && s.Sound != nil
	if admitted {
		p.bytes -= s.Bytes()
		p.admitted--
	}
	delete(p.loading, s)
	return admitted
}
