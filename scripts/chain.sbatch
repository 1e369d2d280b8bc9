#!/usr/bin/env bash
# Runs a simulation as one Slurm job after another, until it is done. The arguments are those of ocean-sim:
#
#   sbatch --nodes=1 --ntasks-per-node=4 --gpus-per-node=4 --time=12:00:00 scripts/chain.sbatch \
#     global --input global_4deg.nc --duration 100y --output run
#
# Five minutes before each job's time is up, Slurm signals the run, which stops at a checkpoint; the job then goes back
# into the queue. OCEAN_SIM names the program if it is not on the PATH, and SLURM_MPI_TYPE=pmix suits Open MPI.
# To start a branch, add --restart FILE: later jobs go on from the branch's own checkpoints.
#SBATCH --job-name=ocean-sim
#SBATCH --signal=USR1@300
#SBATCH --requeue
#SBATCH --open-mode=append

arguments=()
restart=latest
output=
while (($#)); do
  case $1 in
    --restart=* | --output=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" ;;
  esac
  case $1 in
    --restart) restart=${2-} && shift ;;
    --output) output=${2-} && arguments+=("$1") ;;
    *) arguments+=("$1") ;;
  esac
  shift
done

# Slurm also requeues a job whose node fails, perhaps before the branch has a checkpoint.
checkpoints=("$output"/checkpoint_*.nc)
if ((${SLURM_RESTART_COUNT:-0} > 0)) && [[ -e ${checkpoints[0]} ]]; then restart=latest; fi

# Status 3 means stopped at a checkpoint. Where a site sets KillOnBadExit, the first rank to end so would have the others
# killed, and their status would replace it. --wait still ends those that outlive a crash.
srun --kill-on-bad-exit=0 --wait=120 --gpu-bind=none "${OCEAN_SIM:-ocean-sim}" "${arguments[@]}" --restart "$restart"
status=$?
if ((status == 3)); then exec scontrol requeue "$SLURM_JOB_ID"; fi
exit "$status"
