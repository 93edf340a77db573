#!/bin/sh
# Sets up, builds, and runs the tests. Arguments go to pytest.
set -eu
cd "$(dirname "$0")/.."
scripts/setup.sh scripts/packages-test.txt
ctest --test-dir build -j 2 --output-on-failure
# The system's Python is the one that has the system's pytest. Most tests wait more than they compute.
exec /usr/bin/python3 -m pytest -q -n 4 --dist loadgroup --durations 10 "$@"
