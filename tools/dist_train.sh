#!/usr/bin/env bash
# Usage: tools/dist_train.sh CONFIG PROCESSES [flags of train.py]
# On several nodes, set NNODES, NODE_RANK, MASTER_ADDR and PORT on each.
set -euo pipefail
config=${1:?give a config} processes=${2:?give the number of processes on this node}
exec "$(dirname "$0")/torchrun.sh" "$processes" train "$config" "${@:3}"
