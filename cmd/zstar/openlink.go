package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zstar-go/zstar/runtime/asset"
)

// openLinkCommand is what the desktop entry runs, or on Windows the registry's. A web page chooses its argument,
// so it reads no flags, and opens nothing but a server, or the lobby.
func openLinkCommand() *cobra.Command {
	var f flags
	cmd := &cobra.Command{
		Use: "open-link [URL]", Hidden: true, DisableFlagParsing: true,
		// A refusal is a failure, not bad usage: there is no terminal, so it must be logged.
		RunE: action(func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				return errors.New("open-link takes one link, and no flags")
			}
			for _, link := range args {
				if lower := strings.ToLower(link); !strings.HasPrefix(lower, "zstar://") && !strings.HasPrefix(lower, "zstars://") {
					return fmt.Errorf("%s is not a zstar:// or zstars:// link", asset.Redact(link))
				}
			}
			return run(cmd.Context(), &f, chooseWorld(args, false))
		}),
	}
	f.add(&cobra.Command{}) // only for the defaults
	return cmd
}
