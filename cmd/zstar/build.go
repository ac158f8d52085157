package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zstar-go/zstar"
	"github.com/zstar-go/zstar/plugins/golang/toolchain"
	"github.com/zstar-go/zstar/runtime/asset"
	"github.com/zstar-go/zstar/runtime/disk/safefile"
)

func buildCommand() *cobra.Command {
	var output, pkg string
	cmd := &cobra.Command{
		Use:   "build PATH [-o FILE.wasm]",
		Short: "Compile a plugin to WebAssembly, with the installed Go toolchain",
		Long: `Build compiles a plugin (a .go file, a folder or a zip) to a module that loadPlugin
takes as it takes source. It may then import any pure Go package. Its files are not changed.`,
		Args: cobra.ExactArgs(1),
		RunE: action(func(cmd *cobra.Command, args []string) error {
			if err := buildPlugin(cmd.Context(), args[0], pkg, output); err != nil {
				return fmt.Errorf("cannot build %s: %w", args[0], err)
			}
			return nil
		}),
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the module to `FILE` (default: PATH's name with .wasm, in this folder)")
	cmd.Flags().StringVar(&pkg, "package", "", "the `NAME` of the package whose Init runs, if there are several")
	return cmd
}

func buildPlugin(ctx context.Context, path, pkg, output string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if output == "" {
		output = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + ".wasm"
	}
	if old, err := os.ReadFile(output); err == nil && filepath.Ext(output) != ".wasm" && len(old) > 0 && !bytes.HasPrefix(old, []byte("\x00asm")) {
		return errors.New(output + " exists, and is not a module")
	}
	code, err := asset.NewFetcher(asset.Options{}).GetCode(ctx, asset.User(filepath.Dir(path)), path)
	if err != nil {
		return err
	}
	module, err := toolchain.Build(ctx, toolchain.Job{Code: code, Package: pkg, SDK: zstar.Source})
	if err != nil {
		return err
	}
	return safefile.Replace(output, bytes.NewReader(module))
}
