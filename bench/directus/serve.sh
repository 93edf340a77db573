#!/bin/sh
# Usage: serve.sh PORT EMPTY_DIR
# Directus on loopback, with one user and no data. It is installed on first use, and needs Node 22.
set -eu
port=${1:?port}
mkdir -p "${2:?empty data folder}"
data=$(cd "$2" && pwd)
[ -z "$(ls -A "$data")" ] || { echo "the data folder is not empty: $data" >&2; exit 2; }
version=11.17.4
home=${APPS_ROOT:-$HOME/.cache/roadbook-apps}/directus-$version

# Its two native modules are compiled against this Node's own headers.
[ -f "$home/installed" ] || (
    mkdir -p "$home"
    cd "$home"
    npm install --prefix . --no-audit --no-fund --ignore-scripts "directus@$version"
    npm_config_nodedir=$(dirname "$(dirname "$(command -v node)")") npm_config_build_from_source=true \
        npm rebuild sqlite3 isolated-vm
    touch installed
)

cd "$data"
mkdir uploads extensions
export HOST=127.0.0.1 PORT="$port" PUBLIC_URL="http://127.0.0.1:$port" SECRET=throwaway \
    DB_CLIENT=sqlite3 DB_FILENAME="$data/data.db" TELEMETRY=false PRESSURE_LIMITER_ENABLED=false \
    ADMIN_EMAIL=ada@example.com ADMIN_PASSWORD=Throwaway-123 \
    AI_ENABLED=false MCP_ENABLED=false LOG_STYLE=raw
# Its report on who owns the project does not heed TELEMETRY.
export TELEMETRY_URL="$PUBLIC_URL" COMPLIANCE_URL="$PUBLIC_URL"
# The package's own command first asks the registry for a newer version.
cli=$home/node_modules/@directus/api/dist/cli/run.js
node "$cli" bootstrap
exec node "$cli" start
