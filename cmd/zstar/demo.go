package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/zstar-go/zstar/runtime/client"
	"github.com/zstar-go/zstar/runtime/world"
	"github.com/zstar-go/zstar/sdk/wire"
)

// headlessDemo is how long a demo plays with no window, from its first next.
const headlessDemo = 2500 * time.Millisecond

// demo is a server that is built in, with its files.
type demo struct {
	name, title, about string
	// serve runs until ctx ends. args are what follows the demo's name.
	serve func(ctx context.Context, listener net.Listener, args []string) error
}

func findDemo(args []string) (demo, error) {
	if len(args) == 0 {
		return demos[0], nil
	}
	var names []string
	for _, d := range demos {
		if names = append(names, d.name); d.name == args[0] {
			return d, nil
		}
	}
	return demo{}, fmt.Errorf("there is no demo %q; there are %s", args[0], strings.Join(names, ", "))
}

const anyPort = "127.0.0.1:0"

// usualAddresses are for the demos that remember their visitors, which goes by the address.
var usualAddresses = map[string]string{"game": "127.0.0.1:7421"}

// start serves the demo at an address, or for "" on a loopback port, until ctx ends, and returns its URL. failed
// is told if it ends with an error.
func (d demo) start(ctx context.Context, address string, args []string, failed func(error)) (url string, err error) {
	listener, err := net.Listen("tcp", cmp.Or(address, usualAddresses[d.name], anyPort))
	if err != nil && address == "" {
		listener, err = net.Listen("tcp", anyPort)
	}
	if err != nil {
		return "", err
	}
	go func() {
		defer listener.Close()
		if err := d.serve(ctx, listener, args); err != nil && ctx.Err() == nil {
			failed(fmt.Errorf("demo %s: %w", d.name, err))
		}
	}()
	return "zstar://" + listener.Addr().String() + "/", nil
}

func demoCommand() *cobra.Command {
	var f flags
	var listen string
	var serveOnly bool
	long := "Demo starts a built-in server on a loopback port, and connects to it.\nWith --headless it ends by itself after a few seconds, or with the FILE that it plays.\n\n"
	for _, d := range demos {
		long += fmt.Sprintf("  %-10s %s\n", d.name, d.about)
	}
	cmd := &cobra.Command{
		Use: "demo [NAME [FILE | -- ITS FLAGS]]", Short: "Show a built-in world", Long: long,
		Args: func(_ *cobra.Command, args []string) error {
			if _, err := findDemo(args); err != nil {
				return err
			}
			return f.check()
		},
		RunE: action(func(cmd *cobra.Command, args []string) error {
			d, _ := findDemo(args)
			// The server outlives an interrupt, so that the client can say bye to it.
			serving, stopServing := context.WithCancel(context.Background())
			defer stopServing()
			ctx, stop := context.WithCancelCause(cmd.Context())
			defer stop(nil)
			url, err := d.start(serving, listen, args[min(1, len(args)):], func(err error) { stop(failure{err}) })
			switch {
			case err != nil:
			case serveOnly:
				fmt.Println(url)
				<-ctx.Done()
			default:
				log.SetOutput(io.Discard) // the server would repeat the errors that the client shows
				err = run(ctx, &f, openDemo(d.name, url, len(args) > 1 && isFile(args[1])))
			}
			if failed, ok := context.Cause(ctx).(failure); ok { //nolint:errorlint // it is ours, unwrapped
				return failed.error
			}
			return err
		}),
	}
	f.add(cmd)
	cmd.Flags().StringVar(&listen, "listen", "", "serve at `HOST:PORT`, so that others can join")
	cmd.Flags().BoolVar(&serveOnly, "serve", false, "only serve, and print the URL")
	return cmd
}

func isFile(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// openDemo opens a demo. One that plays a file has an end of its own.
func openDemo(name, url string, ends bool) opener {
	return func(ctx context.Context, s *session) (*world.Source, error) {
		s.home.running[name] = url
		if c := s.Client; c.Headless && !ends {
			var began time.Time
			c.Add(client.Module{
				Trace: func(_ *client.Server, sent bool, m wire.Message) {
					if !sent && began.IsZero() && m.Name() == "next" {
						began = time.Now()
					}
				},
				Frame: func(client.Frame) {
					if !began.IsZero() && time.Since(began) > headlessDemo {
						c.Primary().Finish()
					}
				},
			})
		}
		return chooseWorld([]string{url}, false)(ctx, s)
	}
}
