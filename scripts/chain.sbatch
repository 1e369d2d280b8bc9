#!/usr/bin/env bash
# Runs a simulation as one Slurm job after another, until it is done. The arguments are those of ocean-sim:
#
#   sbatch --nodes=1 --ntasks-per-node=4 --gpus-per-node=4 --time=12:00:00 scripts/chain.sbatch \
#     global --input global_4deg.nc --duration 100y --output run
#
# Five minutes before each job's time is up, Slurm signals the run, which stops at a checkpoint; the job then goes back
# into the queue. OCEAN_SIM names the program if it is not on the PATH, and SLURM_MPI_TYPE=pmix suits Open MPI.
#SBATCH --job-name=ocean-sim
#SBATCH --signal=USR1@300
#SBATCH --requeue
#SBATCH --open-mode=append

srun --gpu-bind=none "${OCEAN_SIM:-ocean-sim}" "$@" --restart latest
status=$?
if ((status == 3)); then exec scontrol requeue "$SLURM_JOB_ID"; fi
exit "$status"
