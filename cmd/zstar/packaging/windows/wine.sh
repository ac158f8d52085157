#!/bin/sh
# wine.sh PROGRAM ARGUMENT... runs a Windows program under wine, in a prefix in bin/windows.
set -eu
export WINEPREFIX="$(cd "$(dirname "$0")/../../../.." && pwd)/bin/windows/prefix" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
system=$WINEPREFIX/drive_c/windows/system32
if [ ! -e "$system/bcryptprimitives.dll" ]; then
	DISPLAY= wineboot --init >/dev/null 2>&1
	wineserver --wait
	# Go takes random bytes from this library, which wine 8 lacks.
	[ -e "$system/bcryptprimitives.dll" ] || x86_64-w64-mingw32-gcc-posix -shared -o "$system/bcryptprimitives.dll" -x c - <<END
#include <windows.h>
BOOLEAN WINAPI SystemFunction036(void *, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return SystemFunction036(data, size); }
END
fi
exec wine "$@"
