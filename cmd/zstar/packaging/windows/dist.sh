#!/bin/sh
# dist.sh VERSION FOLDER packs what build.sh has made into a zip. Run it from the repository's root.
set -eu
name=zstar-${1#v}-windows-x86_64 built=bin/windows
mkdir -p "$2"
out=$(cd "$2" && pwd)/$name.zip
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tree=$work/$name
mkdir "$tree"
cp -R $built/zstar.exe $built/libsndfile-1.dll README.md docs "$tree"
cp LICENSE "$tree/LICENSE.txt"
{
	GOOS=windows sh cmd/zstar/packaging/notices.sh
	for licence in $built/libraries/licences/* /usr/share/doc/mingw-w64-common/copyright; do echo && cat "$licence"; done
	for text in LGPL-2 LGPL-2.1; do printf '\n==== %s ====\n\n' $text && cat /usr/share/common-licenses/$text; done
} >"$tree/NOTICES.txt"
printf '@"%%~dp0zstar.exe" register-links && echo zstar:// links now open this copy of zstar.\r\n@pause\r\n' >"$tree/register-links.cmd"
rm -f "$out"
(cd "$work" && zip -q -r -X "$out" "$name")
echo "$2/$name.zip"
