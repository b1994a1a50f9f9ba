#!/usr/bin/env bash
# Runs the quick part of the Python suite for another platform, on an x86-64 Linux machine.
#
#     tools/platforms/run.sh windows|aarch64|avx512 [pytest's arguments]
#
# With `zig`, it only compiles and links the extension, for macOS, Windows and musl.
# docs/platforms.md lists what must be installed. Interpreters and packages are kept in build/.
set -euo pipefail
platform=$1
shift
root=$PWD
python=${PYTHON:-$root/.venv/bin/python}
work=$root/build/platforms/$platform

# What reaches the C core or the operating system. The tests marked `once` are left out.
quick=(compat core/piles core/random/test_{rng,stream}.py test_{bulk,combos,suit_classes}.py bridge/test_pbn.py
    core/backend/test_{choice_of_backend,shortcuts,twin,working_ahead}.py tricks/test_play.py
    contracts/test_{stacks,threads}.py dealer/test_{dealer,redeal}.py core/support/test_saved_state.py
    blackjack/test_analysis.py
    poker/test_{evaluators,holdings,multiway,showdowns,sweep,wild}.py core/cards/test_{hand,points,totals}.py)
if [ $# -eq 0 ]; then
    set -- "${quick[@]/#/tests/}"
fi

# Fetches CPython into a folder, given the platform's name for conda, and then any flags.
fetch_python() {
    [ -d "$1" ] || CONDA_OVERRIDE_WIN=10 CONDA_OVERRIDE_GLIBC=2.36 CONDA_OVERRIDE_OSX=11 \
        micromamba create -qy -p "$1" --platform "${@:2}" -c conda-forge python=3.11
}

# Installs CPython and the tests' packages, given the platform's names for conda and for uv.
install_python() {
    fetch_python "$work/python" "$1"
    "$python" -m uv pip install -q --target "$work/site" --python-platform "$2" \
        --python-version 3.11 cffi hypothesis matplotlib numpy pytest randomgen scipy
}

# Builds the extension from $work/csrc, given its suffix, then a compiler and its flags.
build() {
    local target=$work/src/fastcards/_core/backend/native/_cffi$1
    shift
    cd "$work"
    "$python" -c 'import runpy; runpy.run_path("csrc/glue/build.py")["ffi"].emit_c_code("cffi.c")'
    # The glue's own files are included by cffi.c.
    "$1" -std=c11 -O2 -shared -I. -DFC_RECORD_KERNELS -DPy_LIMITED_API=0x030B0000 cffi.c \
        $(find csrc -name '*.c' \( -name shortcuts.c -o ! -regex '.*/glue/[^/]*' \)) -o "$target" "${@:2}"
    cd "$root"
}

# Runs the tests with the given interpreter, for each of the given backends.
test_on() {
    for backend in "${@:2}"; do
        echo "==== $platform, $backend"
        FASTCARDS_BACKEND=$backend "$1" -m pytest -q -p no:cacheprovider --without-once "${tests[@]}"
    done
}

tests=("$@")
mkdir -p "$work"
rm -rf "$work/csrc" "$work/src"
cp -r csrc src "$work"
find "$work/src" -name '*.so' -delete

case $platform in
windows)
    # Wheels are built by Clang in its MSVC mode. Without Microsoft's libraries, that can only compile.
    clang --driver-mode=cl /std:c11 /Zs /WX /clang:-ffreestanding -Itools/platforms/msvc \
        $(find csrc -name '*.c' ! -path '*/glue/*')
    install_python win-64 x86_64-pc-windows-msvc
    build .pyd clang --target=x86_64-w64-mingw32 -DMS_WIN64 -Ipython/include \
        -L"$(dirname "$(x86_64-w64-mingw32-gcc -print-libgcc-file-name)")" -static-libgcc \
        python/libs/python3.lib
    # NumPy crashes on Wine's own ucrtbase.
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='ucrtbase=n,b'
    [ -d "$WINEPREFIX" ] || wine winecfg -v win10
    export PYTHONPATH="Z:$work/src;Z:$work/site"
    windows_python() { wine "$work/python/python.exe" "$@" </dev/null 2>&1 | cat; }
    test_on windows_python avx2
    ;;
aarch64)
    install_python linux-aarch64 aarch64-manylinux_2_28
    build .abi3.so aarch64-linux-gnu-gcc -fPIC -Ipython/include/python3.11
    # Python takes this script for its own executable, so its subprocesses are emulated too.
    emulated=$work/python/bin/emulated
    printf '#!/bin/sh\nexec qemu-aarch64-static -L /usr/aarch64-linux-gnu -0 "$0" %s "$@"\n' \
        "$work/python/bin/python3.11" >"$emulated"
    chmod +x "$emulated"
    # On qemu's default processor, NumPy's matmul gives NaN.
    export QEMU_CPU=neoverse-n1 PYTHONPATH=$work/src:$work/site
    test_on "$emulated" neon
    ;;
avx512)
    # In the copy, these kernels are compiled for AVX2, and so run wherever that does.
    sed -i 's/"avx512f,avx512bw,/"avx2,/' "$work/csrc/lanes/avx512.h"
    sed -i 's/fc_x86_has(FC_X86_AVX512)/fc_x86_has(FC_X86_AVX2)/' "$work/csrc/lanes/x86.h"
    headers=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
    build .abi3.so gcc -fPIC -mavx2 -mbmi2 -Wno-psabi -I"$root/tools/platforms/simde" -I"$headers"
    export PYTHONPATH=$work/src
    test_on "$python" avx512
    ;;
zig)
    zig_cc() { "$python" -m ziglang cc "$@"; }
    # On macOS and Linux, a real build leaves Python's symbols undefined, and with them any mistake.
    # So these link strictly, against a library of stand-ins for the symbols that are needed here.
    nm -D --undefined-only src/fastcards/_core/backend/native/_cffi.abi3.so |
        awk '$2 ~ /^_?Py/ { print "void " $2 "(void) {}" }' >"$work/stand_ins.c"
    for pair in x86_64-macos:osx-64 aarch64-macos:osx-arm64 x86_64-windows-gnu:win-64 \
        x86_64-linux-musl:linux-64 aarch64-linux-musl:linux-aarch64; do
        target=${pair%:*} home=$work/${pair#*:}
        fetch_python "$home" "${pair#*:}" --no-deps
        if [ "$target" = x86_64-windows-gnu ]; then
            flags=(-DMS_WIN64 -I"$home/include" "$home/libs/python3.lib")
        else
            library=$home/libpython.$([[ $target = *-macos ]] && echo dylib || echo so)
            zig_cc -target "$target" -shared "$work/stand_ins.c" -o "$library"
            flags=(-I"$home/include/python3.11" -fPIC -Wl,-z,defs "$library")
        fi
        build ".$target" zig_cc -target "$target" -Wall -Wextra -Werror "${flags[@]}"
        echo "==== zig, $target: compiled and linked"
    done
    ;;
*)
    echo "no such platform: $platform" >&2
    exit 2
    ;;
esac
