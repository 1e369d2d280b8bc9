#include "drivers/settings/rows/rows.hpp"

namespace ocean {

const std::vector<Setting>& settings_table() {
  static const std::vector<Setting> table = [] {
    std::vector<Setting> all;
    for (const std::vector<Setting>& rows : {run_rows(), grid_rows(), physics_rows(), time_rows(), closure_rows(),
                                             forcing_rows(), output_rows(), source_rows(), bench_rows()}) {
      all.insert(all.end(), rows.begin(), rows.end());
    }
    return all;
  }();
  return table;
}

}  // namespace ocean
