#!/bin/sh
# Sets up, builds, and runs the demo scenario. Arguments go to `roadbook run`.
set -eu
cd "$(dirname "$0")/.."
scripts/setup.sh >&2
exec build/roadbook run todo-persistence "$@"
