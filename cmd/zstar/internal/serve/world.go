package serve

import (
	"errors"
	"io"
	"io/fs"

	"github.com/zstar-go/zstar/sdk/server"
	"github.com/zstar-go/zstar/sdk/wire"
)

const worldFile = "world.zstar"

// World has s serve the world.zstar among its files.
func World(s *server.Server, files fs.FS) error {
	if info, err := fs.Stat(files, worldFile); err != nil || info.IsDir() {
		return errors.New("there is no " + worldFile + " to serve")
	}
	world := &sharedWorld{server: s, files: files}
	s.OnJoin(func(c *server.Client) {
		if !c.IsContact {
			// As a file the world plays at its own pace, and its end is not a lost connection.
			// The client then has no connection, so it has to watch for saved plugins itself.
			c.Primary(worldFile + "?watch")
			c.Next()
		} else { // a contact cannot follow a link
			c.SendList(world.messages())
		}
	})
	return nil
}

// sharedWorld is the one copy of the world file's messages that all contacts get.
type sharedWorld struct {
	server *server.Server
	files  fs.FS
	stamp  stamp
	list   *server.List
}

// messages reads the file again if it has changed.
func (w *sharedWorld) messages() *server.List {
	if now := stampOf(w.files, worldFile); w.list == nil || now != w.stamp {
		w.stamp, w.list = now, w.server.NewList()
		if err := sendWorld(w.list.Dest, w.files); err != nil {
			w.stamp = stamp{}
			w.list.SystemMSG(worldFile + ": " + err.Error())
		}
	}
	return w.list
}

func sendWorld(to server.Dest, files fs.FS) error {
	file, err := files.Open(worldFile)
	if err != nil {
		return errors.New("the server cannot read it")
	}
	defer file.Close()
	for reader := wire.NewReader(file); ; {
		m, err := reader.Read()
		switch _, bad := errors.AsType[*wire.SyntaxError](err); {
		case err == nil:
			to.Send(m.Name(), m)
		case bad:
			to.SystemMSG(worldFile + ": " + err.Error())
		case errors.Is(err, io.EOF):
			return nil
		default:
			return errors.New("the server cannot read it")
		}
	}
}
