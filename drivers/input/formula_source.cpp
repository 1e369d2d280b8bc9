#include "drivers/input/formula_source.hpp"

#include <array>
#include <cmath>
#include <optional>

#include "core/scramble.hpp"
#include "drivers/input/columns/threads.hpp"

namespace ocean {
namespace {

const std::vector<std::string> variables{"lon", "lat", "z", "depth", "t", "noise"};

/// Fills the rest of a box from the part of it that starts at its first column and level.
void spread(const Box& part, const Box& box, std::span<double> values) {
  const auto row_at = [&](Count j, Count k) { return values.subspan(box.offset(box.x.begin, j, k), box.x.size()); };
  for (Count k = box.z.begin; k < box.z.end; ++k) {
    for (Count j = box.y.begin; j < box.y.end; ++j) {
      const std::span<double> row = row_at(j, k);
      if (part.z.contains(k)) {
        std::ranges::fill(row.subspan(part.x.size()), row.front());
      } else {
        std::ranges::copy(row_at(j, k - 1), row.begin());
      }
    }
  }
}

Range first_of(Range range) { return {range.begin, range.begin + 1}; }

}  // namespace

FormulaSource::FormulaSource(const std::string& text, const std::string& where, bool has_levels, std::uint64_t seed,
                             std::shared_ptr<const double> interval, SharedGeography geography, Constants constants)
    : text_(text),
      constants_(std::move(constants)),
      formula_(text, variables, where, constants_),
      has_levels_(has_levels),
      seed_(seed),
      interval_(std::move(interval)),
      geography_(std::move(geography)) {}

void FormulaSource::sample(Count record, const Grid& grid, Location at, const Box& box,
                           std::span<double> values) const {
  if (box.empty()) return;
  const double time = static_cast<double>(record) * *interval_;
  const bool varies_along_rows =
      formula_.uses("noise") || formula_.uses("lon") || (grid.tripolar && formula_.uses("lat"));
  const Box distinct{varies_along_rows ? box.x : first_of(box.x), box.y, varies_with_depth() ? box.z : first_of(box.z)};
  const std::scoped_lock lock(mutex_);
  const auto positions = geography_->positions(grid, at, distinct);
  const Box all = grid.nodes(at);

  share_rows(box.y, distinct.x.size() * distinct.z.size(), [&](Range rows) {
    std::optional<Formula> for_this_thread;
    const Formula& formula =
        rows.begin == box.y.begin ? formula_ : for_this_thread.emplace(text_, variables, "", constants_);
    for (Count k = distinct.z.begin; k < distinct.z.end; ++k) {
      const double z = grid.z(at, k);
      for (Count j = rows.begin; j < rows.end; ++j) {
        for (Count i = distinct.x.begin; i < distinct.x.end; ++i) {
          const auto [longitude, latitude] = (*positions)[distinct.offset(i, j, box.z.begin)];
          const double noise = uniform_noise(seed_ + all.offset(i, j, has_levels_ ? k : 0));
          values[box.offset(i, j, k)] = formula(std::array{longitude, latitude, z, -z, time, noise});
        }
      }
    }
  });
  spread(distinct, box, values);
}

RecordBlend FormulaSource::blend_at(double time) const {
  if (!varies_in_time() || *interval_ == 0) return {};
  const double records = time / *interval_;
  const auto earlier = static_cast<Count>(std::floor(records));
  return {earlier, earlier + 1, records - static_cast<double>(earlier), static_cast<double>(earlier) * *interval_,
          static_cast<double>(earlier + 1) * *interval_};
}

}  // namespace ocean
