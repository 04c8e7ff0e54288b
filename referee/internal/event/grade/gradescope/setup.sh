#!/usr/bin/env bash
# Installs the languages that students may write in. Gradescope runs this once, to build the image.
set -euo pipefail
missing=()
for pair in python3:python3 c++:g++ make:make javac:default-jdk-headless node:nodejs go:golang-go; do
	command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
done
python3 -c 'import numpy' 2>/dev/null || missing+=(python3-numpy)
if ((${#missing[@]})); then
	apt-get update
	DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
fi
