#!/bin/sh
# Prints NOTICES: the licences of all that is linked into the binary for Linux, or for $GOOS. Run it
# from the repository's root.
set -eu
export LC_ALL=C GOOS="${GOOS:-linux}" GOARCH=amd64 CGO_ENABLED=1

heading() { printf '\n==== %s ====\n\n' "$1"; }

# once prints a file, or says where the same text stood already.
seen=""
once() {
	sum=$(cksum <"$2")
	first=$(echo "$seen" | sed -n "s/^$sum //p")
	if [ -n "$first" ]; then
		echo "The same text as for $first."
	else
		seen=$(printf '%s\n%s' "$seen" "$sum $1")
		tr -d '\r' <"$2"
	fi
}

cat <<END
Third-party notices

The zstar program contains the software and fonts below. "make generate" writes this file.

END
if [ "$GOOS" = windows ]; then
	cat <<END
The C libraries at the end are built unchanged from the Debian source packages that are named there, which
https://snapshot.debian.org/ keeps. libsndfile-1.dll, which has LAME and mpg123 in it, is under the LGPL, and may be replaced.
END
else
	cat <<END
It also uses libraries of the system, which it does not contain: OpenGL, EGL, X11, the C and C++ libraries,
ALSA (LGPL 2.1 or later), libsndfile (LGPL 2.1 or later) and libopenmpt (BSD 3-clause).
END
fi

# Some distributions move Go's licence out of GOROOT. golang.org/x/sys has the same one.
heading "Go's runtime and standard library"
once Go "$(go list -m -f '{{.Dir}}' golang.org/x/sys)/LICENSE"

heading "Draco, in the packaged program"
cat cmd/zstar/packaging/draco-license.txt

modules=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/zstar)
echo "$modules" | sort -u | while read -r module dir; do
	files=$(ls "$dir" | grep -iE '^(licen[cs]e|copying|notice)') || {
		echo "$module has no licence file" >&2
		exit 1
	}
	heading "$module"
	for file in $files; do once "$module" "$dir/$file"; done

	# Some modules carry the work of others, under other terms.
	case $module in
	github.com/go-gl/glfw/*)
		heading "GLFW, in $module"
		cat "$dir/glfw/LICENSE.md"
		;;
	github.com/go-gl/gl)
		heading "Khronos's definitions, in $module"
		sed -n '/^\/\/ Copyright/,/^$/s,^// *,,p' "$dir/v4.1-core/gl/package.go"
		echo
		sed -n '/^\*\* Copyright/,/^\*\//s,^\*\* *,,p' "$dir/v4.1-core/gl/KHR/khrplatform.h"
		;;
	golang.org/x/image)
		heading "The Go fonts, in $module"
		cat "$dir/font/gofont/ttfs/README"
		;;
	kernel.org/*/psx) printf '\nzstar uses it under the BSD licence.\n' ;;
	esac
done
