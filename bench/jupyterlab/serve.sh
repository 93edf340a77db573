#!/bin/sh
# bench/jupyterlab/serve.sh PORT FOLDER: installs JupyterLab there and serves it on loopback, with no
# password. It is the heavy single-page app of bench/speed.
set -eu
mkdir -p "$2/files" "$2/home"
cd "$2"
[ -x venv/bin/jupyter-lab ] || { python3 -m venv venv && venv/bin/pip install -q jupyterlab==4.7.0; }
HOME=$PWD/home exec venv/bin/jupyter-lab --allow-root --no-browser --ip 127.0.0.1 --port "$1" \
    --IdentityProvider.token= --ServerApp.root_dir=files --ServerApp.terminals_enabled=False \
    --LabApp.news_url=None --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate \
    --LabApp.extension_manager=readonly
