#include "drivers/settings/rows/rows.hpp"

namespace ocean {

using enum ValueType;

// clang-format off
std::vector<Setting> run_rows() {
  return {
    {"base", text, "", "", "The built-in case that a settings file starts from."},
    {"description", text, "", "", "One line that says what this run is."},

    {"run.precision", choice, "", "f64", "Precision of the fields. The clock is always Float64.", {}, {"f64", "f32"}},
    {"run.partition", partition, "", "auto", "Tiles along x and y, each at least 5 cells wide. They are dealt to the "
     "ranks; \"auto\" gives each an even share of the wet cells.", {1, 65536}, {"auto"}},
    {"run.join_tiles", flag, "", "true", "Join the tiles of a rank into as few rectangles as they fill. Turn it off only to "
     "measure what halos cost."},
    {"run.share_gpus", flag, "", "false", "Let ranks share a GPU while another of the node's is idle."},
    {"run.host_buffers", flag, "", "false", "Send halos through host memory even if MPI is CUDA-aware."},
    {"run.check_every", integer, "", "64", "Steps between looks at the state, for progress, for impossible values and for "
     "a reason to stop or write a checkpoint. A look costs about a fifth of a step.", {1, 1e6}},
    {"run.max_speed", number, "m s-1", "auto", "A faster current ends the run as a failure. \"auto\" is 100, or three "
     "times the fastest at the start, up to 1500.", positive, {"auto"}},
    {"run.max_courant", number, "", "3", "So does a higher Courant number. No stepper is stable above about 1.7, though a "
     "few cells may outlast that.", positive},
    {"run.writers", choice, "", "auto", "Whether one rank writes all output, or all write together by MPI-IO. \"auto\" is "
     "\"one\" on NFS or a disk that not all ranks see, and otherwise \"each\". The files are the same.", {}, {"auto", "one", "each"}},
    {"run.check_buffers", flag, "", "false", "For developers: share no memory between fields, and fill land and idle "
     "buffers with NaN. The results must not change."},
  };
}

std::vector<Setting> bench_rows() {
  return {
    {"bench.steps", integer, "", "256", "Steps in each of the two timed loops.", {1, step_counts.most}},
    {"bench.max_step", duration, "s", "", "Replaces time.max_step in a benchmark.", positive},
  };
}
// clang-format on

}  // namespace ocean
