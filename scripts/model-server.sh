#!/usr/bin/env bash
# Serves a real chat model and a real embeddings model on loopback with llama.cpp, until stopped.
# The first start needs micromamba and Python, and fetches about 4 GB into FOLDER.
#
# usage: scripts/model-server.sh FOLDER [PORT]     chat on PORT (8080), embeddings on PORT + 1
#   CHAT_GGUF=file   serve this chat model instead
#   FETCH_ONLY=1     prepare everything and exit
set -euo pipefail

folder=${1:?usage: scripts/model-server.sh FOLDER [PORT]}
port=${2:-8080}
chat=HuggingFaceTB/SmolLM2-1.7B-Instruct
embeddings=sentence-transformers/all-MiniLM-L6-v2
chat_file=${CHAT_GGUF:-$folder/chat.gguf}
bin=$folder/env/bin

convert() {
    [ -x "$folder/venv/bin/pip" ] || python3 -m venv "$folder/venv"
    "$folder/venv/bin/pip" install --quiet gguf numpy huggingface_hub
    "$folder/venv/bin/python" "$(dirname "$0")/to_gguf.py" "$1" "$folder/converted.part"
}

mkdir -p "$folder"
[ -x "$bin/llama-server" ] || micromamba create -y -p "$folder/env" -c conda-forge 'llama.cpp=*=cpu*'
if [ ! -f "$folder/embeddings.gguf" ]; then
    convert "$embeddings"
    mv "$folder/converted.part" "$folder/embeddings.gguf"
fi
if [ -z "${CHAT_GGUF:-}" ] && [ ! -f "$chat_file" ]; then
    convert "$chat"
    "$bin/llama-quantize" "$folder/converted.part" "$folder/quantized.part" Q8_0 >/dev/null
    mv "$folder/quantized.part" "$chat_file"
    rm "$folder/converted.part"
fi
[ -z "${FETCH_ONLY:-}" ] || exit 0

trap 'kill $(jobs -p) 2>/dev/null' EXIT
"$bin/llama-server" --host 127.0.0.1 --port "$((port + 1))" --model "$folder/embeddings.gguf" \
    --embeddings --threads 1 &
"$bin/llama-server" --host 127.0.0.1 --port "$port" --model "$chat_file" \
    --ctx-size 8192 --parallel 1 --threads "${THREADS:-$(nproc)}" &
wait -n
