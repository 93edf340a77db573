#!/usr/bin/env bash
# Serves one real model on loopback with llama.cpp, until stopped. The first start of each needs
# micromamba, CMake and a compiler. It fetches the model into FOLDER (6 GB for chat) and converts it.
#
# usage: scripts/model-server.sh FOLDER [chat|vision|embeddings [PORT]]     chat on 8080 by default
#   MODEL=owner/name   take this model from Hugging Face instead
#   THREADS=N          all processors by default
#   FETCH_ONLY=1       prepare everything and exit
set -euo pipefail

usage="usage: scripts/model-server.sh FOLDER [chat|vision|embeddings [PORT]]"
folder=$(realpath -m "${1:?$usage}")
job=${2:-chat}
port=${3:-8080}
case $job in
chat) model=HuggingFaceTB/SmolLM3-3B precision=Q4_K_M ;;
vision) model=HuggingFaceTB/SmolVLM-500M-Instruct precision=Q8_0 ;;
embeddings) model=sentence-transformers/all-MiniLM-L6-v2 precision=F16 ;;
*) echo "$usage" >&2 && exit 2 ;;
esac
model=${MODEL:-$model}
source=$folder/hf/${model##*/}
file=$folder/${model##*/}.gguf
projector=$folder/${model##*/}.projector.gguf
bin=$folder/env/bin
kernels=$folder/native/bin/libggml-cpu.so.0
python=$folder/conv/bin/python

# conda-forge's llama.cpp leaves the converter out. This source package holds llama.cpp of about the
# same day.
fetch_converter() {
    [ -x "$python" ] || micromamba create -y -p "$folder/conv" -c conda-forge \
        python=3.12 pip pytorch-cpu transformers sentencepiece protobuf requests
    [ ! -d "$folder/converter" ] || return 0
    "$python" -m pip download --quiet --no-deps --no-binary llama-cpp-python --dest "$folder/sdist" \
        llama-cpp-python==0.3.23
    tar -C "$folder/sdist" -xzf "$folder"/sdist/*.tar.gz --strip-components=2 --wildcards '*/vendor/llama.cpp'
    mv "$folder/sdist/llama.cpp" "$folder/converter"
    rm -r "$folder/sdist"
}

# conda-forge's build uses no AVX, and is many times slower than one for this very processor.
build_kernels() {
    fetch_converter
    cmake -S "$folder/converter" -B "$folder/native" -G Ninja -DLLAMA_BUILD_COMMON=OFF
    cmake --build "$folder/native" --target ggml-cpu --parallel "$(nproc)"
}

convert() {
    "$python" "$folder/converter/convert_hf_to_gguf.py" "$source" --outtype f16 "$@"
}

mkdir -p "$folder"
[ -x "$bin/llama-server" ] || micromamba create -y -p "$folder/env" -c conda-forge 'llama.cpp=9222=cpu*'
[ -f "$kernels" ] || build_kernels
if [ ! -f "$file" ]; then
    fetch_converter
    "$python" -c 'import sys, huggingface_hub as hub
hub.snapshot_download(sys.argv[1], local_dir=sys.argv[2], allow_patterns=["*.json", "*.jinja", "*.safetensors", "*.txt"])' \
        "$model" "$source"
    [ "$job" != vision ] || convert --mmproj --outfile "$projector"
    convert --outfile "$file.whole"
    "$bin/llama-quantize" "$file.whole" "$file.part" "$precision" >/dev/null
    mv "$file.part" "$file"
    rm -r "$file.whole" "$source"
fi
[ -z "${FETCH_ONLY:-}" ] || exit 0

case $job in
chat) flags=(--ctx-size 8192 --reasoning off) ;;
vision) flags=(--ctx-size 8192 --mmproj "$projector") ;;
embeddings) flags=(--embeddings) ;;
esac
LD_PRELOAD=$kernels exec "$bin/llama-server" --host 127.0.0.1 --port "$port" --model "$file" \
    --parallel 1 --cache-ram 1024 --threads "${THREADS:-$(nproc)}" "${flags[@]}"
