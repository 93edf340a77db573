#!/bin/sh
# Installs the missing build packages, builds without the tests, and leaves the packages in FOLDER.
#
# usage: scripts/package.sh FOLDER [DEB|TGZ]     both by default
set -eu
folder=$(realpath -m "${1:?usage: scripts/package.sh FOLDER [DEB|TGZ]}")
cd "$(dirname "$0")/.."

# shellcheck disable=SC2046 # one word a package
! command -v apt-get >/dev/null || scripts/install-packages.sh $(grep -v '^#' scripts/packages.txt)
cmake -B build-package -G Ninja -DROADBOOK_TESTS=OFF -DROADBOOK_PRECOMPILE=ON
cmake --build build-package --parallel "$(nproc)"
cpack --config build-package/CPackConfig.cmake -G "${2:-DEB;TGZ}" -B "$folder"
rm -r "$folder/_CPack_Packages"
