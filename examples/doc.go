// Package examples is the top folder for worlds that show what zstar can do, one to a folder.
// They import only sdk, as anybody's would. Some are built in as demos.
package examples
