// Package cmd is the top folder for programs. They may import anything, and nothing imports
// them but tests.
//
//	zstar        the application around the client: flags, the window's own interface, the lobby and serve
//	zstar-bench  the benchmarks
//	zstartest    drives the built program from tests
package cmd
