package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/console"
	"github.com/zstar-go/zstar/runtime/store"
)

// storageDir returns "" if there is no home folder to have one in.
func storageDir() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "zstar", ".storage") // a dot-file is never served or loaded
}

func storageCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "storage", Short: "List what worlds have stored, and your identity at each", Args: cobra.NoArgs,
		RunE: action(func(*cobra.Command, []string) error { return listStorage() }),
	}
	var all bool
	forget := &cobra.Command{
		Use: "forget {ORIGIN... | --all}", Short: "Delete a world's storage and your identity there",
		Long: "ORIGIN is a HOST:PORT or a folder as \"zstar storage\" lists it, or a server's URL.",
		Args: func(_ *cobra.Command, args []string) error {
			if all == (len(args) > 0) {
				return errors.New("name some origins, or give --all")
			}
			return nil
		},
		RunE: action(func(_ *cobra.Command, args []string) error {
			if all {
				return os.RemoveAll(storageDir())
			}
			var err error
			for _, name := range args {
				err = errors.Join(err, forgetOrigin(name))
			}
			return err
		}),
	}
	forget.Flags().BoolVar(&all, "all", false, "forget every world")
	cmd.AddCommand(forget)
	return cmd
}

func listStorage() error {
	entries, err := store.New(storageDir(), nil).List()
	if len(entries) == 0 {
		fmt.Println("no world has stored anything, or knows you")
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ORIGIN\tVALUES\tBYTES\tIDENTITY")
	for _, e := range entries {
		name := console.Printable(e.Origin.String())
		if e.Origin.Key != "" {
			name += fmt.Sprintf(" (key %.8s)", e.Origin.Key)
		} else if e.Origin.Encrypted {
			name += " (encrypted)"
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%s\n", name, e.Values, e.Bytes, cmp.Or(e.Identity, "-"))
	}
	return errors.Join(err, table.Flush())
}

func forgetOrigin(name string) error {
	kept := store.New(storageDir(), nil)
	entries, _ := kept.List() // a damaged file is for --all, or its own message
	u, notURL := url.Parse(name)
	folder := asset.Folder(name).Origin()
	err := fmt.Errorf("nothing is kept for %s", name)
	for _, e := range entries {
		if e.Origin.String() == name || e.Origin == folder || notURL == nil && e.Origin.Serves(u) {
			if err = kept.Forget(e.Origin); err != nil {
				break
			}
		}
	}
	return err
}
