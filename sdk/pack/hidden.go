package pack

import (
	"regexp"
	"runtime"
	"strings"
)

// shortName matches the second name that Windows gives a file, as GIT~1 is for .git.
var shortName = regexp.MustCompile(`/[^/.]{1,6}~\d+(\.[^/.]{0,3})?[. ]*/`)

// Hidden reports whether a slash-separated name may be that of a dot-file, or of something in a dot-folder.
func Hidden(name string) bool {
	return strings.Contains("/"+name, "/.") || runtime.GOOS == "windows" && shortName.MatchString("/"+name+"/")
}
