#!/bin/sh
# Installs what the Makefile needs and pip cannot give: `set_up.sh venv PYTHON | redis | test-tools`.
# Each step does nothing when its program is already there.
set -eu
bin="$PWD/.venv/bin"

has() { command -v "$1" >/dev/null 2>&1; }

fail() {
    echo "$1" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else has sudo && sudo "$@"; fi
}

apt_install() {
    has apt-get || return 1
    echo "Installing $* with apt" >&2
    # One broken source fails the update, though the others may have all that is needed.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "$@" >/dev/null
}

# The tests look on PATH, where the Makefile puts .venv/bin first.
put_on_path() {
    rm -f "$bin/$1"
    printf '#!/bin/sh\nexec "%s" "$@"\n' "$2" >"$bin/$1"
    chmod +x "$bin/$1"
}

set_up_venv() {
    "$bin/python" -m pip --version >/dev/null 2>&1 && return
    "$bin/python" -m ensurepip >/dev/null 2>&1 && return
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "yesnope needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12"
    # Debian and Ubuntu ship this part of Python apart.
    "$1" -c 'import ensurepip' 2>/dev/null ||
        apt_install "$("$1" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')" ||
        fail "This Python cannot make a virtual environment. Install its venv package."
    "$1" -m venv .venv
}

set_up_redis() {
    program=$("$bin/python" -m tgbot.launcher.redis_program)
    if [ -z "$program" ]; then
        apt_install redis-server || { has brew && brew install valkey; } || true
        program=$("$bin/python" -m tgbot.launcher.redis_program --install)
    fi
    [ "$program" = "$(command -v redis-server)" ] || put_on_path redis-server "$program"
}

has_chromium() { chromium --version >/dev/null 2>&1; }

set_up_chromium() {
    has_chromium && return
    for program in chromium-browser google-chrome \
        "/Applications/Chromium.app/Contents/MacOS/Chromium" \
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
        if "$program" --version >/dev/null 2>&1; then
            put_on_path chromium "$(command -v "$program")"
            return
        fi
    done
    apt_install chromium && has_chromium && return
    # Ubuntu's package is only a pointer to a snap, and Homebrew's build is not signed.
    "$bin/playwright" install --with-deps --no-shell chromium ||
        fail "The browser tests need Chromium or Chrome. Install one, then run make again."
    put_on_path chromium "$("$bin/python" -c '
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)')"
}

has_font() { fc-list 2>/dev/null | grep -qiE "$1"; }

set_up_fonts() {
    [ "$(uname)" = Darwin ] && return
    has_font emoji || apt_install fontconfig fonts-noto-color-emoji ||
        echo "There is no emoji font, so the playground will show boxes for emoji." >&2
    # Labels are measured in a font as narrow as a phone's. DejaVu, the usual fallback, is wider.
    has_font ": (Roboto|Arial|Liberation Sans):" || apt_install fontconfig fonts-liberation ||
        echo "Install the Liberation fonts, or the test of button labels will fail." >&2
}

case "$1" in
venv) set_up_venv "$2" ;;
redis) set_up_redis ;;
test-tools)
    has ps || apt_install procps
    set_up_chromium
    set_up_fonts
    ;;
*) fail "Usage: set_up.sh venv PYTHON | redis | test-tools" ;;
esac
