#!/bin/sh
# Installs the missing packages of packages.txt and of any lists given, and a browser; then builds.
set -eu
cd "$(dirname "$0")/.."

has_browser() {
    for name in chromium-headless-shell chrome-headless-shell chromium google-chrome-stable google-chrome \
        chromium-browser chrome microsoft-edge; do
        # Without snapd, Ubuntu's chromium-browser is a script that only complains.
        "$name" --version >/dev/null 2>&1 && return
    done
    return 1
}

install_browser() {
    if ! grep -q '^ID=ubuntu' /etc/os-release; then
        scripts/install-packages.sh chromium chromium-sandbox
        scripts/install-packages.sh chromium-headless-shell ||
            echo "Going on without the faster headless shell." >&2
    elif [ -S /run/snapd.socket ]; then
        scripts/install-packages.sh chromium-browser
    else
        echo "Ubuntu has Chromium only as a snap, and snapd is not running. Unless Playwright or" \
            "Puppeteer has downloaded a browser, install Google Chrome's .deb (google.com/chrome)." >&2
    fi
}

if command -v apt-get >/dev/null; then
    # shellcheck disable=SC2046 # one word a package
    scripts/install-packages.sh $(grep -hv '^#' scripts/packages.txt "$@")
    has_browser || install_browser
else
    echo "No apt here: install Chromium and the likes of scripts/packages.txt yourself." >&2
fi

[ -f build/CMakeCache.txt ] || cmake -B build -G Ninja -DROADBOOK_WERROR="${ROADBOOK_WERROR:-OFF}"
cmake --build build
