#!/bin/sh
# Installs the missing packages of packages.txt and of any lists given, and a browser; then builds.
set -eu
cd "$(dirname "$0")/.."

if command -v apt-get >/dev/null; then
    # shellcheck disable=SC2046 # one word a package
    scripts/install-packages.sh $(grep -hv '^#' scripts/packages.txt "$@")
    scripts/install-browser.sh
else
    echo "No apt here: install Chromium and the likes of scripts/packages.txt yourself." >&2
fi

[ -f build/CMakeCache.txt ] || cmake -B build -G Ninja -DROADBOOK_WERROR="${ROADBOOK_WERROR:-OFF}"
cmake --build build
