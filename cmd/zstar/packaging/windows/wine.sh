#!/bin/sh
# wine.sh PROGRAM ARGUMENT... runs a Windows program under wine, in a prefix of its own. That has a link to /, so it is not in bin.
set -eu
export WINEPREFIX="$HOME/.cache/zstar-wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
system=$WINEPREFIX/drive_c/windows/system32
if [ ! -e "$system/bcryptprimitives.dll" ]; then
	mkdir -p "$WINEPREFIX"
	DISPLAY='' wineboot --init >/dev/null 2>&1
	wineserver --wait
	# Go takes random bytes from this library, which wine 8 lacks.
	[ -e "$system/bcryptprimitives.dll" ] || x86_64-w64-mingw32-gcc-posix -shared -o "$system/bcryptprimitives.dll" -x c - <<END
#include <windows.h>
BOOLEAN WINAPI SystemFunction036(void *, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return SystemFunction036(data, size); }
END
fi
exec wine "$@"
