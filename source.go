// Package zstar holds the module's own source, for "zstar new" to install: the
// module is not published, so go could not fetch the SDK. Programs import the
// packages under sdk.
package zstar

import "embed"

// Source is the licence, go.mod, go.sum, and the SDK with the packages that it needs.
//
//go:embed LICENSE go.mod go.sum sdk builtin runtime plugins
var Source embed.FS
