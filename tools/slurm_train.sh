#!/usr/bin/env bash
# Usage: tools/slurm_train.sh PARTITION JOB_NAME CONFIG WORK_DIR [flags of train.py]
# Set GPUS, GPUS_PER_NODE, CPUS_PER_TASK (for each GPU) and SRUN_ARGS as for MMDetection's script.
set -euo pipefail
partition=${1:?give a partition} job=${2:?give a job name}
config=${3:?give a config} work_dir=${4:?give a work folder}
gpus=${GPUS:-8}
per_node=${GPUS_PER_NODE:-$((gpus < 8 ? gpus : 8))}
if ((gpus % per_node)); then
    echo "GPUS=$gpus is not a multiple of GPUS_PER_NODE=$per_node" >&2
    exit 1
fi
read -ra more <<<"${SRUN_ARGS:-}"

# Jobs that share a node must not share a port.
on_each_node='
export NNODES=$SLURM_JOB_NUM_NODES NODE_RANK=$SLURM_NODEID PORT=${PORT:-$((20000 + SLURM_JOB_ID % 10000))}
export MASTER_ADDR=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | head -n 1)
exec "$@"'
exec srun --partition="$partition" --job-name="$job" --nodes=$((gpus / per_node)) \
    --ntasks-per-node=1 --gres=gpu:"$per_node" --cpus-per-task=$((${CPUS_PER_TASK:-5} * per_node)) \
    --kill-on-bad-exit=1 "${more[@]}" bash -c "$on_each_node" slurm \
    "$(dirname "$0")/dist_train.sh" "$config" "$per_node" --work-dir "$work_dir" "${@:5}"
