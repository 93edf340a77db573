#!/bin/sh
# Installs a browser on Debian or Ubuntu, unless there is one that starts.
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

has_browser || install_browser
