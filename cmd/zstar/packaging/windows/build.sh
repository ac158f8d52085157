#!/bin/sh
# build.sh VERSION builds bin/windows/zstar.exe with mingw-w64. Run it from the repository's root.
set -eu
out=$PWD/bin/windows host=x86_64-w64-mingw32
sh cmd/zstar/packaging/windows/libraries.sh "$out/libraries"

export GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=$host-gcc-posix CXX=$host-g++-posix
export PKG_CONFIG_LIBDIR="$out/libraries/lib/pkgconfig"
export CGO_CPPFLAGS="'-I$out/libraries/include'"
# -static takes in the C++ library, and what libopenmpt needs.
libraries="'-L$out/libraries/lib' -lvorbisfile -lvorbis -logg -lshlwapi -lole32 -lrpcrt4 -lstdc++"
go build -trimpath -tags staticdraco -ldflags "-s -w -X main.version=$1 -extldflags \"-static $libraries\"" -o "$out/zstar.exe" ./cmd/zstar
cp "$out/libraries/bin/libsndfile-1.dll" "$out"
