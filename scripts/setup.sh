#!/bin/sh
# Installs the missing packages of packages.txt and of any lists given, and a browser; then builds.
set -eu
cd "$(dirname "$0")/.."

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
    [ -n "${updated:-}" ] || as_root apt-get update -qq
    updated=yes
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

has_browser() {
    for name in chromium-headless-shell chromium chromium-browser google-chrome; do
        command -v "$name" >/dev/null && return
    done
}

install_browser() {
    if grep -qi '^ID=ubuntu' /etc/os-release; then
        apt_install chromium-browser
    else
        apt_install chromium chromium-sandbox
        apt_install chromium-headless-shell || echo "Going on without the faster headless shell." >&2
    fi
}

if command -v apt-get >/dev/null; then
    missing=$(grep -hv '^#' scripts/packages.txt "$@" | while read -r package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || echo "$package"
    done)
    # shellcheck disable=SC2086 # one word a package
    [ -z "$missing" ] || apt_install $missing
    has_browser || install_browser
else
    echo "No apt here: install Chromium and the likes of scripts/packages.txt yourself." >&2
fi

[ -f build/CMakeCache.txt ] || cmake -B build -G Ninja -DROADBOOK_WERROR="${ROADBOOK_WERROR:-OFF}"
cmake --build build
