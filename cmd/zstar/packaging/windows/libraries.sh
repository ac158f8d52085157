#!/bin/sh
# libraries.sh FOLDER builds the C decoders for Windows with mingw-w64, from Debian's source packages
# with their patches. libsndfile is a DLL, so that users can replace it as the LGPL asks, and holds
# its codecs. libopenmpt and Draco are static. A library that is in FOLDER already is not built again.
set -eu
mkdir -p "$1"
prefix=$(cd "$1" && pwd)
suite=bookworm host=x86_64-w64-mingw32
jobs=$(nproc)
export CC=$host-gcc-posix CXX=$host-g++-posix CFLAGS=-O2 CXXFLAGS=-O1
export PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig"
mkdir -p "$prefix/licences" "$prefix/lib" "$prefix/include" "$prefix/apt/lists/partial" "$prefix/apt/cache"

# The system's own list of sources is left as it is.
echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian $suite main" >"$prefix/apt/sources.list"
apt() {
	apt-get -qq -o Dir::Etc::SourceList="$prefix/apt/sources.list" -o Dir::Etc::SourceParts=- -o APT::Sandbox::User="$(id -un)" \
		-o Dir::State::Lists="$prefix/apt/lists" -o Dir::Cache="$prefix/apt/cache" "$@"
}

# library PACKAGE COMMAND... runs the command in the package's source. Its licence marks it as done.
library() {
	package=$1
	shift
	[ ! -e "$prefix/licences/$package" ] || return 0
	echo "Building $package for Windows"
	[ -n "${updated:-}" ] || apt update
	updated=yes
	work=$prefix/work
	rm -rf "$work" && mkdir "$work" && cd "$work"
	# apt checks each part against Debian's signed index, which makes the authors' own signatures needless.
	for part in dsc tar diff; do apt source --$part-only "$package"; done
	dpkg-source --no-check -q -x ./*.dsc source
	cd source
	if ! "$@" >../log 2>&1; then
		tail -n 30 ../log >&2
		exit 1
	fi
	{ printf '==== %s, from the Debian source package ====\n\n' "$(basename ../*.dsc .dsc)" && cat debian/copyright; } >"$prefix/licences/$package"
	cd "$prefix" && rm -rf "$work"
}

# configured TARGETS FLAG... makes those targets of a static library.
configured() {
	targets=$1
	shift
	# With one date on all files, make does not try to run autoconf again.
	find . -type f -exec touch -d 2020-01-01 {} + &&
		./configure --host=$host --prefix="$prefix" --disable-shared --disable-dependency-tracking "$@" && make -j "$jobs" $targets
}

cmade() {
	cmake -B out -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_RC_COMPILER=$host-windres -DCMAKE_POLICY_VERSION_MINIMUM=3.5 \
		-DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_FIND_ROOT_PATH="$prefix" -DBUILD_TESTING=OFF -DBUILD_PROGRAMS=OFF -DBUILD_EXAMPLES=OFF \
		-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY "$@" &&
		make -C out -j "$jobs" install
}

# Draco's own build also makes its encoders and tools, which takes ten times as long.
draco() {
	{
		echo '#pragma once'
		printf '#define DRACO_%s_SUPPORTED\n' MESH_COMPRESSION POINT_CLOUD_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER \
			BACKWARDS_COMPATIBILITY ATTRIBUTE_INDICES_DEDUPLICATION ATTRIBUTE_VALUES_DEDUPLICATION
	} >src/draco/draco_features.h &&
		cd src && find draco/attributes draco/compression draco/core draco/mesh draco/metadata draco/point_cloud -name '*.cc' |
		grep -vE 'test|encode|encoding' | sort | sed 's/.*/#include "&"/' >decoder.cc &&
		$CXX $CXXFLAGS -std=c++17 -DNDEBUG -I. -c decoder.cc && $host-ar rcs "$prefix/lib/libdraco.a" decoder.o &&
		find draco -name '*.h' -exec cp --parents -t "$prefix/include" {} + && cd ..
}

library libogg cmade -DINSTALL_DOCS=OFF
library libvorbis cmade
library flac cmade -DBUILD_CXXLIBS=OFF -DBUILD_DOCS=OFF -DINSTALL_MANPAGES=OFF -DWITH_STACK_PROTECTOR=OFF -DWITH_FORTIFY_SOURCE=OFF
library opus configured install --disable-doc --disable-extra-programs --disable-stack-protector CPPFLAGS=-D_FORTIFY_SOURCE=0
library mpg123 configured install --with-audio=dummy --with-cpu=generic_fpu
library lame configured install --disable-frontend --disable-decoder
library libsndfile cmade -DBUILD_SHARED_LIBS=ON -DENABLE_CPACK=OFF -DENABLE_COMPATIBLE_LIBSNDFILE_NAME=ON \
	-DCMAKE_C_FLAGS="$CFLAGS -DFLAC__NO_DLL" -DCMAKE_SHARED_LINKER_FLAGS="-s -static" -DCMAKE_C_STANDARD_LIBRARIES=-lshlwapi
# The program is linked with -static, which would pass over the usual name.
cp -p "$prefix/lib/libsndfile.dll.a" "$prefix/lib/libsndfile.a"
library draco draco
# mpg123 is under the LGPL, so it stays out of the program. Only a few MO3 songs have MP3 samples.
library libopenmpt configured install --disable-openmpt123 --disable-examples --disable-tests --disable-doxygen-doc \
	--without-zlib --without-mpg123 --without-portaudio --without-portaudiocpp --without-pulseaudio --without-sndfile --without-flac
