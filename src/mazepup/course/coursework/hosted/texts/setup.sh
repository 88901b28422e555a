#!/usr/bin/env bash
# Gradescope runs this once, as it builds its image. Add to `packages` whatever else students may import.
set -euo pipefail
packages=(numpy)
root=$(cd "$(dirname "$0")" && pwd)
root=${root%/source}
export DEBIAN_FRONTEND=noninteractive

python=/usr/bin/python3
if ! $python -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then # Ubuntu 22.04 comes with 3.10.
    apt-get update && apt-get install -y python3.11
    python=/usr/bin/python3.11
fi
ln -sf $python "$root/python"

if [ ! -d "$root/packages" ]; then
    $python -m pip --version || { apt-get update && apt-get install -y python3-pip; }
    $python -m pip install --target "$root/packages" "${packages[@]}"
fi
chmod -R a+rX "$root/packages"
