#!/bin/sh
# Usage: serve.sh PORT EMPTY_DIR
# Apache Superset on loopback, with one user and no data. It is installed on first use.
set -eu
port=${1:?port}
mkdir -p "${2:?empty data folder}"
data=$(cd "$2" && pwd)
[ -z "$(ls -A "$data")" ] || { echo "the data folder is not empty: $data" >&2; exit 2; }
here=$(cd "$(dirname "$0")" && pwd)
version=5.0.0
venv=${APPS_ROOT:-$HOME/.cache/roadbook-apps}/superset-$version

# Superset leaves its dependencies open, so they are taken as they were at its release.
[ -x "$venv/bin/superset" ] || {
    python3 -m venv "$venv"
    "$venv/bin/pip" install -q uv
    "$venv/bin/uv" pip install -q --python "$venv/bin/python" --exclude-newer 2025-07-01 \
        "apache-superset==$version" 'marshmallow<4' 'setuptools<81'
}

export FLASK_APP=superset SUPERSET_HOME="$data" SUPERSET_CONFIG_PATH="$here/settings.py"
cd "$data"
"$venv/bin/superset" db upgrade
"$venv/bin/superset" init
"$venv/bin/superset" fab create-admin --username ada --firstname Ada --lastname Lovelace \
    --email ada@example.test --password Throwaway-123
exec "$venv/bin/gunicorn" --bind "127.0.0.1:$port" --threads 8 --timeout 300 --access-logfile - \
    'superset.app:create_app()'
