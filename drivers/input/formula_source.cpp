#include "drivers/input/formula_source.hpp"

#include <array>
#include <cmath>

#include "core/scramble.hpp"

namespace ocean {

FormulaSource::FormulaSource(const std::string& text, const std::string& where, bool has_levels, std::uint64_t seed,
                             std::shared_ptr<const double> interval)
    : formula_(text, {"lon", "lat", "z", "depth", "t", "noise"}, where),
      has_levels_(has_levels),
      seed_(seed),
      interval_(std::move(interval)) {}

void FormulaSource::sample(Count record, const Grid& grid, Location at, const Box& box,
                           std::span<double> values) const {
  const double time = static_cast<double>(record) * *interval_;
  const bool is_noisy = formula_.uses("noise");
  const bool varies_along_rows = is_noisy || formula_.uses("lon") || (grid.tripolar && formula_.uses("lat"));
  const bool varies_by_level = varies_with_depth();
  const Box all = grid.nodes(at);
  const auto row_at = [&](Count j, Count k) { return values.subspan(box.offset(box.x.begin, j, k), box.x.size()); };

  std::vector<Position> positions(varies_along_rows ? box.x.size() : 1);
  for (Count j = box.y.begin; j < box.y.end && !box.empty(); ++j) {
    for (Count n = 0; n < std::ssize(positions); ++n) positions[n] = grid.position(at, box.x.begin + n, j);
    for (Count k = box.z.begin; k < box.z.end; ++k) {
      const std::span<double> row = row_at(j, k);
      if (k > box.z.begin && !varies_by_level) {
        std::ranges::copy(row_at(j, k - 1), row.begin());
        continue;
      }
      const double z = grid.z(at, k);
      for (Count n = 0; n < std::ssize(positions); ++n) {
        const double noise = uniform_noise(seed_ + all.offset(box.x.begin + n, j, has_levels_ ? k : 0));
        row[n] = formula_(std::array{positions[n].longitude, positions[n].latitude, z, -z, time, noise});
      }
      std::ranges::fill(row.subspan(positions.size()), row.front());
    }
  }
}

RecordBlend FormulaSource::blend_at(double time) const {
  if (!varies_in_time()) return {};
  const double records = time / *interval_;
  const auto earlier = static_cast<Count>(std::floor(records));
  return {earlier, earlier + 1, records - static_cast<double>(earlier)};
}

}  // namespace ocean
