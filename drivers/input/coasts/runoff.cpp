#include "drivers/input/coasts/runoff.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "drivers/input/columns/patched_map.hpp"
#include "drivers/input/columns/places.hpp"

namespace ocean {

void SpreadRecords::sample(Count record, const Grid& grid, const Box& box, std::span<double> values,
                           const std::function<std::vector<Outflow>()>& outflows) {
  records_.with(record, [&](std::optional<Inflows>& kept) {
    const Inflows& inflows = kept ? *kept : kept.emplace(mouths_->spread(outflows()));
    auto value = values.begin();
    for (Count k = box.z.begin; k < box.z.end; ++k) {
      for (Count j = box.y.begin; j < box.y.end; ++j) {
        for (Count i = box.x.begin; i < box.x.end; ++i) {
          const auto found = inflows.find(column_number(grid, i, j).value());
          *value++ = found == inflows.end() ? 0 : found->second;
        }
      }
    }
  });
}

namespace {

class MapRunoff final : public FileSource {
 public:
  MapRunoff(TimedSeries series, SharedFileGrid file_grid, bool is_per_cell, double radius,
            std::shared_ptr<RiverMouths> mouths)
      : FileSource(std::move(series)),
        file_grid_(std::move(file_grid)),
        is_per_cell_(is_per_cell),
        radius_(radius),
        records_(std::move(mouths)) {}

  void sample(Count record, const Grid& grid, Location /*at*/, const Box& box,
              std::span<double> values) const override {
    if (!varies_in_time()) record = 0;
    records_.sample(record, grid, box, values, [&] { return outflows(record); });
  }

  void require_values(Count record) const override { sample(record, {}, ccc, {}, {}); }

 private:
  [[nodiscard]] std::vector<Outflow> outflows(Count record) const {
    MapPlane plane = maps().plane(record, 0);
    if (!plane.has_values()) refuse_empty(record);
    std::vector<Outflow> found;
    for (std::size_t j = 0; j < plane.height(); ++j) {
      for (std::size_t i = 0; i < plane.width(); ++i) {
        const double value = plane(i, j);
        if (value == 0 || !std::isfinite(value)) continue;
        const double area = radius_ * radius_ * file_grid_->area(i, j);
        const Position place = file_grid_->position(i, j);
        if (std::isnan(place.latitude)) continue;
        found.push_back({static_cast<Count>(j * plane.width() + i), place, is_per_cell_ ? value : value * area, area});
      }
    }
    return found;
  }

  SharedFileGrid file_grid_;
  bool is_per_cell_;
  double radius_;
  mutable SpreadRecords records_;
};

/// The number and the rate [m3 s-1] of each column that has runoff, in this rank's share of the grid.
std::vector<double> own_rates(const Source& source, Count record, const Grid& grid, const Communicator& world) {
  std::vector<double> rates;
  for_own_patches(grid, world, [&](const Box& patch) {
    std::vector<double> values(patch.size());
    source.sample(record, grid, ccc, {patch.x, patch.y, {grid.nz() - 1, grid.nz()}}, values);
    for (Count j = patch.y.begin; j < patch.y.end; ++j) {
      for (Count i = patch.x.begin; i < patch.x.end; ++i) {
        const double value = values[patch.offset(i, j, 0)];
        const Count column = j * grid.nx + i;
        if (value == 0 || !std::isfinite(value) || column_number(grid, i, j) != column) continue;
        rates.insert(rates.end(), {static_cast<double>(column), value * grid.spacing(ccc, i, j).area});
      }
    }
  });
  return rates;
}

/// In the order of the columns, whichever rank found each.
std::vector<Outflow> outflows_of(const std::vector<std::vector<double>>& rates_by_rank, const Grid& grid) {
  std::vector<Outflow> found;
  for (const std::vector<double>& rates : rates_by_rank) {
    for (std::size_t n = 0; n < rates.size(); n += 2) {
      const auto column = static_cast<Count>(rates[n]);
      const double area = grid.spacing(ccc, column % grid.nx, column / grid.nx).area;
      found.push_back({column, centre_of(grid, column), rates[n + 1], area});
    }
  }
  std::ranges::sort(found, {}, &Outflow::number);
  return found;
}

}  // namespace

std::shared_ptr<const FileSource> runoff_from_map(TimedSeries series, SharedFileGrid file_grid, bool is_per_cell,
                                                  double radius, std::shared_ptr<RiverMouths> mouths) {
  return std::make_shared<MapRunoff>(std::move(series), std::move(file_grid), is_per_cell, radius, std::move(mouths));
}

void ColumnRunoff::sample(Count record, const Grid& grid, Location /*at*/, const Box& box,
                          std::span<double> values) const {
  if (!varies_in_time()) record = 0;
  records_.sample(record, grid, box, values, [&] {
    std::unique_lock lock(mutex_);
    const auto rates = gathered_.extract(record);
    lock.unlock();
    if (rates) return outflows_of(rates.mapped(), grid);
    return outflows_of({own_rates(*source_, record, grid, Communicator::alone())}, grid);
  });
}

void ColumnRunoff::gather(double time, const Communicator& world) {
  if (world.size() == 1) return;
  // A step reaches back to the record before these, and a sum with a file's flux is read three records ahead.
  const RecordBlend blend = blend_at(time);
  const Range needed = varies_in_time() ? Range{blend.earlier - 1, blend.later + 4} : Range{0, 1};
  for (next_ = std::max(next_, needed.begin); next_ < needed.end; ++next_) {
    std::vector<double> own;
    world.agree([&] { own = own_rates(*source_, next_, grid_, world); });
    auto rates = world.exchange(std::vector(world.size(), own));
    const std::scoped_lock lock(mutex_);
    gathered_.erase(gathered_.begin(), gathered_.lower_bound(needed.begin));
    gathered_[next_] = std::move(rates);
  }
}

}  // namespace ocean
