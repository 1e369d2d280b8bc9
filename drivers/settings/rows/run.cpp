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
     "ranks; \"auto\" makes one for each.", {1, 65536}, {"auto"}},
    {"run.share_gpus", flag, "", "false", "Let ranks share a GPU while another of the node's is idle."},
    {"run.host_buffers", flag, "", "false", "Send halos through host memory even if MPI is CUDA-aware."},
    {"run.check_every", integer, "", "64", "Steps between looks at the state, for progress and for non-finite values. "
     "A look costs about a fifth of a step.", {1, 1e6}},
    {"run.writers", choice, "", "one", "Whether one rank writes all output, or each its own tiles, which needs a parallel "
     "file system such as Lustre or GPFS. The files are the same.", {}, {"one", "each"}},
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
