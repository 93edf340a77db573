#!/bin/sh
# Usage: serve.sh PORT EMPTY_DIR
# Label Studio on loopback, with one user and no data. It is installed on first use.
set -eu
port=${1:?port}
mkdir -p "${2:?empty data folder}"
data=$(cd "$2" && pwd)
[ -z "$(ls -A "$data")" ] || { echo "the data folder is not empty: $data" >&2; exit 2; }
here=$(cd "$(dirname "$0")" && pwd)
version=1.21.0
venv=${APPS_ROOT:-$HOME/.cache/roadbook-apps}/label-studio-$version

[ -x "$venv/bin/label-studio" ] || { python3 -m venv "$venv" && "$venv/bin/pip" install -q "label-studio==$version"; }

export COLLECT_ANALYTICS=false SENTRY_DSN='' FRONTEND_SENTRY_DSN='' FEATURE_FLAGS_OFFLINE=true
export PYTHONPATH="$here" DJANGO_SETTINGS_MODULE=offline XDG_CONFIG_HOME="$data/config"
cd "$data"
exec "$venv/bin/label-studio" start --no-browser --internal-host 127.0.0.1 --port "$port" \
    --data-dir "$data" --username ada@example.test --password Throwaway-123 \
    --enable-legacy-api-token --user-token throwaway-token
