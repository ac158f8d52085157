package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zstar-go/zstar/runtime/console"
)

func checkCommand() *cobra.Command {
	var speed bool
	cmd := &cobra.Command{
		Use:   "check [--speed] PATH...",
		Short: "Report what loading a plugin, script, mesh or world file would",
		Long: `Check loads each PATH as "zstar PATH" would, with no window, and reports its errors
and warnings. Code runs, confined, for one frame. It exits with 1 if there was an error.`,
		Args: cobra.MinimumNArgs(1),
		RunE: action(func(cmd *cobra.Command, paths []string) (failed error) {
			for _, path := range paths {
				if err := check(cmd.Context(), path, speed); errors.Is(err, errShown) {
					failed = err
				} else if err != nil {
					return err
				}
			}
			return failed
		}),
	}
	cmd.Flags().BoolVar(&speed, "speed", false, "also list each plugin's loops that are interpreted, not compiled, and why")
	return cmd
}

func check(ctx context.Context, path string, speed bool) error {
	s, err := newSession(&flags{headless: true, size: size{1280, 720}})
	if err != nil {
		return err
	}
	c := s.Client
	source, err := chooseWorld([]string{path}, false)(ctx, s)
	if err != nil {
		return errors.Join(err, s.close())
	}
	c.Do(func() { c.Join(source) })
	c.RunHeadless(ctx, 0)
	s.warnOfMistakes()
	verdict := path + ": ok"
	var slow []string
	c.Do(func() {
		if speed {
			slow = s.Code.SlowCode()
		}
		if c.Log.Errors() > 0 {
			err = errShown
		}
		if slices.ContainsFunc(c.Log.Lines(), func(line *console.Line) bool { return line.Kind == console.Warning }) {
			verdict += ", with warnings"
		}
		if names := s.Code.Handled(c.Primary()); len(names) > 0 {
			verdict += "; it handles " + strings.Join(names, ", ")
		}
	})
	if err == nil {
		fmt.Println(console.Printable(verdict))
	}
	for _, report := range slow {
		fmt.Println(console.Printable(report))
	}
	return errors.Join(err, s.close())
}
