package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/zstar-go/zstar/builtin"
	"github.com/zstar-go/zstar/cmd/zstar/internal/serve"
	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/server"
	"github.com/zstar-go/zstar/sdk/transport"
)

type serveFlags struct {
	listen       string
	tls, binary  bool
	hosts, files []string
	maxStall     time.Duration
}

func serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve [flags] {DIR | -- COMMAND...}",
		Short: "Serve a folder's world, or make a program a multiplayer server",
		Long: `Serves a folder's world.zstar and every other file in it, or runs a command as the server.
Of a command's working folder, only the files that its messages name are served, and those
that they refer to. Dot-files are never served. It prints the URL to share.

The command prints:                        and reads:
  LINE         to everyone                   3 join
  @3 LINE      to client 3                   3 control 1 100
  @init LINE   to everyone, now and later    3 chatMSG "hello" 0
  @forget      to drop the @init lines       3 client.identity KEY
                                             3 leave bye|lost|slow|closed`,
		Args: func(cmd *cobra.Command, args []string) error {
			switch dash := cmd.ArgsLenAtDash(); {
			case dash > 0:
				return errors.New("give a folder or a command, not both")
			case len(args) == 0 || dash < 0 && len(args) > 1:
				return errors.New("give one folder, or a command after --")
			case dash < 0 && f.files != nil:
				return errors.New("--files is for a command: all of a folder is served already")
			case f.maxStall <= 0:
				return errors.New("--max-stall needs a time above zero, such as 90s")
			}
			if _, _, err := net.SplitHostPort(f.listen); err != nil {
				return fmt.Errorf("--listen needs HOST:PORT, or :PORT for every network, not %q", f.listen)
			}
			return nil
		},
		RunE: action(func(cmd *cobra.Command, args []string) error {
			if cmd.ArgsLenAtDash() == 0 {
				return f.serveProgram(cmd.Context(), args)
			}
			return f.serveFolder(cmd.Context(), args[0])
		}),
	}
	set := cmd.Flags()
	set.StringVar(&f.listen, "listen", "127.0.0.1:"+transport.DefaultPort, "listen on `HOST:PORT`; with no host, on every network")
	set.BoolVar(&f.tls, "tls", false, "encrypt, with a key that is made once and kept")
	set.BoolVar(&f.binary, "binary", false, "use the binary encoding")
	set.StringArrayVar(&f.hosts, "host", nil, "trust a proxy or a web site with this host `NAME` (repeatable)")
	set.StringArrayVar(&f.files, "files", nil, "with a command, serve every file in `DIR` too (repeatable)")
	set.DurationVar(&f.maxStall, "max-stall", time.Minute, "drop a client that reads nothing for this `TIME`")
	return cmd
}

var serveLog = log.New(os.Stderr, "zstar: ", 0)

func (f *serveFlags) serveFolder(ctx context.Context, dir string) error {
	files, err := serve.Files(dir)
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	s, err := f.newServer(files)
	if err != nil {
		return err
	}
	if err := serve.World(s, files); err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	l, err := f.newListener()
	if err != nil {
		return err
	}
	defer l.Close()
	fmt.Println(s.URL(l))
	sayPublic(dir)
	return s.Serve(ctx, l)
}

func (f *serveFlags) serveProgram(ctx context.Context, command []string) error {
	l, err := f.newListener()
	if err != nil {
		return err
	}
	defer l.Close()
	session := builtin.New(builtin.Options{Client: client.Options{Headless: true}})
	specs := session.Client.Specs()
	session.Client.Close()
	public, err := serve.NewPublic(serve.NewSite(l.Addr().(*net.TCPAddr), f.hosts), specs, serveLog)
	if err != nil {
		return err
	}
	for _, dir := range f.files {
		if err := public.AddFolder(dir); err != nil {
			return err
		}
	}
	s, err := f.newServer(public)
	if err != nil {
		return err
	}
	program, err := world.Command(".", command)
	if err != nil {
		return err
	}
	fmt.Println(s.URL(l))
	for _, dir := range f.files {
		sayPublic(dir)
	}
	return serve.Program(ctx, s, l, program, public)
}

func (f *serveFlags) newServer(files fs.FS) (_ *server.Server, err error) {
	options := server.Options{
		Files: files, Binary: f.binary, Hosts: f.hosts, Log: serveLog, MaxStall: f.maxStall,
		// A program has no OnWorld, so the world that it prints for a joiner must fit the queue.
		MaxQueue: 64 << 20,
	}
	if f.tls {
		options.TLS, err = server.SelfSigned("")
	}
	return server.New(options), err
}

func (f *serveFlags) newListener() (net.Listener, error) {
	l, err := net.Listen("tcp", f.listen)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	return l, nil
}

func sayPublic(dir string) {
	if whole, err := filepath.Abs(dir); err == nil {
		dir = whole
	}
	serveLog.Printf("the folder %q is public: whoever can reach this server can read every file in it, except dot-files", dir)
}
