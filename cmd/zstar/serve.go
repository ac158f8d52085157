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

// serveFlags are those of serve and gateway.
type serveFlags struct {
	clusterFlags
	maxClients   int
	open         bool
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
  @unreliable LINE   one that may be lost    3 leave bye|lost|slow|closed`,
		Args: func(cmd *cobra.Command, args []string) error {
			switch dash := cmd.ArgsLenAtDash(); {
			case dash > 0:
				return errors.New("give a folder or a command, not both")
			case len(args) == 0 || dash < 0 && len(args) > 1:
				return errors.New("give one folder, or a command after --")
			case dash < 0 && f.files != nil:
				return errors.New("--files is for a command: all of a folder is served already")
			}
			return f.check()
		},
		RunE: action(func(cmd *cobra.Command, args []string) error {
			defer f.close()
			var l net.Listener
			if f.nats == "" || f.open || cmd.Flags().Changed("listen") {
				var err error
				if l, err = f.newListener(); err != nil {
					return err
				}
				defer l.Close()
			}
			if cmd.ArgsLenAtDash() == 0 {
				return f.serveProgram(cmd.Context(), l, args)
			}
			return f.serveFolder(cmd.Context(), l, args[0])
		}),
	}
	f.add(cmd)
	cmd.Flags().StringArrayVar(&f.files, "files", nil, "with a command, serve every file in `DIR` too (repeatable)")
	cmd.Flags().BoolVar(&f.open, "open", false, "also open a window on the world, and stop when that closes")
	return cmd
}

func (f *serveFlags) add(cmd *cobra.Command) {
	set := cmd.Flags()
	set.SortFlags = false
	set.StringVar(&f.listen, "listen", "127.0.0.1:"+transport.DefaultPort, "listen on `HOST:PORT`; with no host, on every network")
	set.BoolVar(&f.tls, "tls", false, "encrypt, with a key that is made once and kept, and take QUIC too")
	set.BoolVar(&f.binary, "binary", false, "use the binary encoding")
	set.StringArrayVar(&f.hosts, "host", nil, "trust a proxy or a web site with this host `NAME` (repeatable)")
	set.DurationVar(&f.maxStall, "max-stall", time.Minute, "drop a client that reads nothing for this `TIME`")
	set.IntVar(&f.maxClients, "max-clients", 0, "let `N` clients in at once: 1,000, for a gateway 20,000, and for a world with gateways 1,000,000")
	f.clusterFlags.add(cmd)
}

func (f *serveFlags) check() error {
	if f.maxStall <= 0 {
		return errors.New("--max-stall needs a time above zero, such as 90s")
	}
	if f.maxClients < 0 {
		return errors.New("--max-clients must not be negative")
	}
	if _, _, err := net.SplitHostPort(f.listen); err != nil {
		return fmt.Errorf("--listen needs HOST:PORT, or :PORT for every network, not %q", f.listen)
	}
	return nil
}

var serveLog = log.New(os.Stderr, "zstar: ", 0)

func (f *serveFlags) serveFolder(ctx context.Context, l net.Listener, dir string) error {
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
	return f.run(ctx, s, l, []string{dir}, func(ctx context.Context) error { return s.Serve(ctx, l) })
}

func (f *serveFlags) serveProgram(ctx context.Context, l net.Listener, command []string) error {
	addr := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 7420} // where a gateway is by default
	if l != nil {
		addr = l.Addr().(*net.TCPAddr)
	}
	session := builtin.New(builtin.Options{Client: client.Options{Headless: true}})
	specs := session.Client.Specs()
	session.Client.Close()
	public, err := serve.NewPublic(serve.NewSite(addr, f.hosts), specs, serveLog)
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
	return f.run(ctx, s, l, f.files, func(ctx context.Context) error { return serve.Program(ctx, s, l, program, public) })
}

// run says where a world is and which folders are public, and serves it, beside any window.
func (f *serveFlags) run(ctx context.Context, s *server.Server, l net.Listener, public []string, serve func(context.Context) error) error {
	if l != nil {
		fmt.Println(s.URL(l))
	} else {
		serveLog.Printf("serving %s to its gateways", f.name)
	}
	for _, dir := range public {
		sayPublic(dir)
	}
	if !f.open {
		return serve(ctx)
	}
	// The server outlives an interrupt, so that the window can say bye to it.
	serving, stop := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() {
		err := serve(serving)
		if err != nil && serving.Err() == nil {
			serveLog.Print(err)
			err = errShown
		}
		served <- err
	}()
	err := run(ctx, &flags{size: size{1280, 720}, speed: 1}, chooseWorld([]string{s.URL(l)}, false))
	stop()
	return errors.Join(err, <-served)
}

// options connects to any bus.
func (f *serveFlags) options(files fs.FS) (options server.Options, err error) {
	options = server.Options{
		Files: files, Binary: f.binary, Hosts: f.hosts, Log: serveLog, MaxStall: f.maxStall, MaxClients: f.maxClients,
		// A program has no OnWorld, so the world that it prints for a joiner must fit the queue.
		MaxQueue: 64 << 20,
	}
	if f.tls {
		if options.TLS, err = server.SelfSigned(""); err != nil {
			return options, err
		}
	}
	if err = f.connect(); f.bus != nil {
		options.Gateways = f.bus
	}
	return options, err
}

func (f *serveFlags) newServer(files fs.FS) (*server.Server, error) {
	options, err := f.options(files)
	if err != nil {
		return nil, err
	}
	s := server.New(options)
	return s, f.monitor(s.Stats)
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
