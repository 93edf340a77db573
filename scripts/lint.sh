#!/bin/sh
# Formatting, linters, type checks and include directions. With --quick, all but clang-tidy.
set -eu
cd "$(dirname "$0")/.."
tools=build/lint

[ -x $tools/bin/ruff ] || { /usr/bin/python3 -m venv $tools && $tools/bin/pip install -q -r scripts/lint-requirements.txt; }
[ -d node_modules ] || npm install --silent --no-audit --no-fund

sources() {
    git ls-files -z --cached --others --exclude-standard "$@"
}
python_tools=$(git grep -lE '^#!.*python' -- ':!*.py' || true)

sources '*.c' '*.h' '*.cpp' | xargs -0 clang-format --dry-run --Werror
/usr/bin/python3 scripts/check_includes.py
sources '*.sh' .ci/run bench/packages packaging/roadbook-ci packaging/container-browser | xargs -0 shellcheck
# shellcheck disable=SC2086 # one word a file
$tools/bin/ruff check --quiet . $python_tools
# shellcheck disable=SC2086
sources '*.py' ':!tests' | xargs -0 $tools/bin/mypy --no-error-summary $python_tools
npx prettier --log-level warn --check '**/*.{js,mjs}'
npx eslint .
for config in $(git ls-files '*tsconfig.json'); do npx tsc -p "$config"; done
[ "${1:-}" = --quick ] || sources '*.c' '*.cpp' | xargs -0 /usr/bin/python3 scripts/tidy.py
echo "lint: clean"
