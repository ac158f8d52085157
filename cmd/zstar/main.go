// Zstar is a client that is to 3D worlds what a browser is to pages.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/zstar-go/zstar/plugins"
	"github.com/zstar-go/zstar/plugins/codec"
	"github.com/zstar-go/zstar/plugins/codec/draco"
	"github.com/zstar-go/zstar/plugins/glsl"
	"github.com/zstar-go/zstar/plugins/sandbox"
	"github.com/zstar-go/zstar/runtime/console"
)

// signalEcho is how long after a signal another counts as the same one: GNU timeout
// sends one to us and one to our process group. A later one ends us at once.
const signalEcho = 500 * time.Millisecond

// errShown is a failure that the user has been told of.
var errShown = errors.New("errors were reported")

// systemCommands are those that only this operating system has.
var systemCommands []*cobra.Command

// failure marks an error as not being one of usage.
type failure struct{ error }

// action makes a command's work into its RunE. Any error that it does not return
// is cobra's, and so about usage.
func action(work func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := work(cmd, args); err != nil {
			return failure{err}
		}
		return nil
	}
}

// runIfGuest returns only if this process is not a guest.
func runIfGuest() {
	guests := plugins.Guests()
	guests[codec.Kind] = codec.Serve
	guests[draco.Kind] = draco.Serve
	guests[glsl.Kind] = glsl.Serve
	sandbox.Main(guests)
}

func main() {
	runIfGuest()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() { time.AfterFunc(signalEcho, stop) })

	root := rootCommand()
	root.AddCommand(demoCommand(), serveCommand(), gatewayCommand(), newCommand(), buildCommand(), checkCommand(), storageCommand(), openLinkCommand())
	root.AddCommand(systemCommands...)
	cmd, err := root.ExecuteContextC(ctx)
	if failed, ok := errors.AsType[failure](err); ok {
		if !errors.Is(failed.error, errShown) {
			fmt.Fprintln(os.Stderr, "zstar:", console.Printable(err.Error()))
			logError(err.Error())
		}
		os.Exit(1)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "zstar: %s\nTry '%s --help'.\n", console.Printable(err.Error()), cmd.CommandPath())
		os.Exit(2)
	}
}

func rootCommand() *cobra.Command {
	var f flags
	cmd := &cobra.Command{
		Use:   "zstar [flags] [WORLD | -- COMMAND...]",
		Short: "A browser for 3D worlds",
		Long: `zstar shows a 3D world, which a server describes in short messages.

WORLD is a server (zstar://host:port/path, zstars://, ws://, wss://), a text file or
a folder by path or http(s) URL, or - for standard input. A .go, .wasm, .tengo or .glsl
file runs on a default stage, and a mesh opens in a model viewer. After --, a command is
the server, over its standard output and input.`,
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
		Args: func(cmd *cobra.Command, args []string) error {
			switch dash := cmd.ArgsLenAtDash(); {
			case dash > 0:
				return errors.New("give a world or a command, not both")
			case dash == 0 && len(args) == 0:
				return errors.New("a command must follow --")
			case dash < 0 && len(args) > 1:
				return fmt.Errorf("give one world, not %d; a command goes after --", len(args))
			case f.repl && dash < 0 && len(args) == 1 && args[0] == "-":
				return errors.New("standard input cannot be both the world and the console")
			}
			return f.check()
		},
		RunE: action(func(cmd *cobra.Command, args []string) error {
			return run(cmd.Context(), &f, chooseWorld(args, cmd.ArgsLenAtDash() == 0))
		}),
	}
	cmd.CompletionOptions.HiddenDefaultCmd = true
	f.add(cmd)
	return cmd
}
