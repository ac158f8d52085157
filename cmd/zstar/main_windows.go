package main

import (
	"errors"
	"fmt"
	"os"
	"unsafe"

	"github.com/spf13/cobra"
	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

func init() {
	cobra.MousetrapHelpText = "" // which would refuse a double click
	systemCommands = append(systemCommands, linksCommand())

	// A double click or a link gives the program a console of its own, which nobody has asked for.
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	var processes [2]uint32
	if count, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&processes)), 2); count == 1 && (len(os.Args) == 1 || os.Args[1] == "open-link") {
		_, _, _ = kernel.NewProc("FreeConsole").Call()
	}
}

func linksCommand() *cobra.Command {
	var remove bool
	cmd := &cobra.Command{
		Use: "register-links [--remove]", Short: "Have zstar:// and zstars:// links open this program, for this user", Args: cobra.NoArgs,
		RunE: action(func(*cobra.Command, []string) error {
			change := registerScheme
			if remove {
				change = removeScheme
			}
			if err := errors.Join(change(`Software\Classes\zstar`), change(`Software\Classes\zstars`)); err != nil {
				return fmt.Errorf("cannot change the registry: %w", err)
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&remove, "remove", false, "undo that")
	return cmd
}

func registerScheme(key string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	set := func(path, name, value string) error {
		opened, _, err := registry.CreateKey(registry.CURRENT_USER, path, registry.SET_VALUE)
		if err != nil {
			return err
		}
		return errors.Join(opened.SetStringValue(name, value), opened.Close())
	}
	return errors.Join(set(key, "", "URL:zstar world"), set(key, "URL Protocol", ""), set(key+`\shell\open\command`, "", `"`+program+`" open-link "%1"`))
}

func removeScheme(key string) error {
	for _, below := range []string{`\shell\open\command`, `\shell\open`, `\shell`, ""} {
		if err := registry.DeleteKey(registry.CURRENT_USER, key+below); err != nil && !errors.Is(err, registry.ErrNotExist) {
			return err
		}
	}
	return nil
}
