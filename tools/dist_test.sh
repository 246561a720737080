#!/usr/bin/env bash
# Usage: tools/dist_test.sh CONFIG CHECKPOINT PROCESSES [flags of test.py]
# On several nodes, set NNODES, NODE_RANK, MASTER_ADDR and PORT on each.
set -euo pipefail
config=${1:?give a config} checkpoint=${2:?give a checkpoint}
processes=${3:?give the number of processes on this node}
exec "$(dirname "$0")/torchrun.sh" "$processes" test "$config" "$checkpoint" "${@:4}"
