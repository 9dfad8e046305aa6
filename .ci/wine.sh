# The Windows scripts source this file. It gives each its own Wine, with the real Windows Python.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
export WINEPREFIX=$work/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# Without these, Wine offers to download Mono and Gecko, and a crash waits for a debugger.
export WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe="
# Wine 8's XInput leaves a thread running after SDL unloads it, which now and then crashes.
export SDL_XINPUT_ENABLED=0
unset DISPLAY WAYLAND_DISPLAY
trap 'stop_wine; rm -rf "$work"' EXIT

stop_wine() {
    wineserver -k 2>/dev/null || true
    wineserver -w 2>/dev/null || true
}

# Python cannot start on some kinds of standard stream under Wine, but always can on pipes.
windows() { : | wine "$@" 2> >(cat >&2) | cat; }

# Runs a command or exported function with loopback as its only network. Wine's server makes the
# sockets, so it is started again in there. It stays up, or its next start would cost seconds.
offline() {
    stop_wine
    unshare -n bash -euo pipefail -c \
        'ip link set lo up; wineserver -p; wine wineboot >/dev/null 2>&1; "$@"' - "$@"
}
export -f windows

# Sets $windows_python to a Windows Python of this version, with nothing installed in it.
bare_windows_python() {
    conda_python "$work/windows$1" "$1" --platform win-64
    windows_python=$work/windows$1/python.exe
    # Asking WMI for the processor crashes Wine 8. Python works without that module.
    rm -f "$work/windows$1/DLLs/_wmi.pyd"
}

# Does the same, and installs the game's libraries. Further arguments go to uv, which runs on Linux
# because it cannot run under Wine 8.
full_windows_python() {
    bare_windows_python "$1"
    retry "$uv" pip install -q --python "$cache/tools" --only-binary :all: \
        --python-platform x86_64-pc-windows-msvc --python-version "$1" \
        --target "$work/windows$1/Lib/site-packages" -r pyproject.toml "${@:2}"
}

step "A Windows 10 of its own"
wine winecfg -v win10 >"$work/winecfg.log" 2>&1 || { cat "$work/winecfg.log"; exit 1; }

# cryptography draws random bytes from a Windows 10 library that Wine 8 lacks. This one passes the
# call on to the older function that does the same.
printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/random.def"
x86_64-w64-mingw32-ld --shared --entry 0 "$work/random.def" \
    -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
