#include "drivers/settings/rows/rows.hpp"

namespace ocean {

using enum ValueType;

// clang-format off
std::vector<Setting> output_rows() {
  return {
    {"streams.<name>.fields", names, "", "", "What NAME.nc holds, in the folder of --output. An empty list turns it off."},
    {"streams.<name>.every", duration, "s", "1d", "Model time between its records, or each calendar month or year.",
     positive, {"month", "year"}, {"every_steps"}},
    {"streams.<name>.every_steps", integer, "", "", "Or the steps between them.", {1, step_counts.most}, {}, {"every"}},
    {"streams.<name>.mean", flag, "", "false", "Means over the time since the last record, instead of snapshots."},
    {"streams.<name>.longitude", numbers, "degrees_east", "", "One for a section, or a region's western and eastern "
     "limits.", longitudes},
    {"streams.<name>.latitude", numbers, "degrees_north", "", "Likewise.", latitudes},
    {"streams.<name>.depth", numbers, "m", "", "Likewise; 0 is the top level.", non_negative},
    {"streams.<name>.precision", choice, "", "f32", "Of its fields. Time series are always Float64.", {}, {"f64", "f32"}},
    {"streams.<name>.sgrid", flag, "", "true", "Whether it describes its staggering by SGRID, whose cf_role CF checkers do "
     "not know."},

    {"checkpoints.every", duration, "s", "auto", "Model time between checkpoints, beside those that come by wall time and "
     "at the end of a run with --output. \"auto\" adds none, and \"never\" leaves only that at the end.", positive,
     {"auto", "never", "month", "year"}, {"every_steps"}},
    {"checkpoints.every_steps", integer, "", "", "Or the steps between them.", {1, step_counts.most}, {}, {"every"}},
  };
}
// clang-format on

}  // namespace ocean
