#!/usr/bin/env bash
# The launch behind dist_train.sh and dist_test.sh: torchrun.sh PROCESSES COMMAND [arguments]
set -euo pipefail
tools=$(dirname "$0")
# With no environment active, use the one that `make setup` made.
if [[ -z ${PYTHON:-}${VIRTUAL_ENV:-}${CONDA_PREFIX:-} && -x $tools/../.venv/bin/python ]]; then
    PYTHON=$tools/../.venv/bin/python
fi
exec "${PYTHON:-python}" -m torch.distributed.run \
    --nnodes="${NNODES:-1}" --node-rank="${NODE_RANK:-0}" --nproc-per-node="$1" \
    --master-addr="${MASTER_ADDR:-127.0.0.1}" --master-port="${PORT:-29500}" \
    "$tools/$2.py" "${@:3}" --launcher pytorch
