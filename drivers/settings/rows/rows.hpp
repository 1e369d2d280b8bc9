#pragma once

#include <vector>

#include "drivers/settings/setting.hpp"

namespace ocean {

inline constexpr Bounds latitudes{-90, 90};
inline constexpr Bounds longitudes{-720, 720};
inline constexpr Bounds step_counts{0, 1e12};

// The parts of `settings_table`, by topic.
std::vector<Setting> run_rows();
std::vector<Setting> grid_rows();
std::vector<Setting> physics_rows();
std::vector<Setting> time_rows();
std::vector<Setting> closure_rows();
std::vector<Setting> forcing_rows();
std::vector<Setting> output_rows();
std::vector<Setting> source_rows();
std::vector<Setting> bench_rows();

}  // namespace ocean
