#!/bin/sh
# Real reports in headless Chromium.
browser=$(command -v chromium || command -v chromium-browser || command -v google-chrome) || exit 77
# Ubuntu's chromium-browser may be only a note on how to install the snap.
"$browser" --version >/dev/null 2>&1 || exit 77
command -v python3 >/dev/null || exit 77
ULPSCOPE=$1 CHROMIUM=$browser exec python3 -B "$(dirname "$0")/pages.py"
