#include "kernels/diagnostics/row_sums.hpp"

#include "core/backend/launch.hpp"

namespace ocean {
namespace {

struct SumRow {
  const double* values;
  Count length;
  RowSum* sums;

  OCEAN_INLINE void operator()(Count row) const {
    RowSum total;
    for (Count n = row * length; n < (row + 1) * length; ++n) {
      if (std::isnan(values[n])) continue;
      total.sum += values[n];
      ++total.wet_nodes;
    }
    sums[row] = total;
  }
};

}  // namespace

void sum_rows(const double* values, Count length, Count rows, RowSum* sums) {
  for_each_index("row sums", rows, SumRow{values, length, sums});
}

}  // namespace ocean
