#include "drivers/input/coasts/runoff.hpp"

#include <cmath>
#include <optional>
#include <utility>

#include "drivers/input/columns/places.hpp"
#include "drivers/input/regrid/record_cache.hpp"

namespace ocean {
namespace {

/// Spreads each record's outflows once.
class SpreadRecords {
 public:
  explicit SpreadRecords(std::shared_ptr<RiverMouths> mouths) : mouths_(std::move(mouths)) {}

  template <class Outflows>
  void sample(Count record, const Grid& grid, const Box& box, std::span<double> values, const Outflows& outflows) {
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

 private:
  std::shared_ptr<RiverMouths> mouths_;
  RecordCache<std::optional<Inflows>> records_;
};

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

class ColumnRunoff final : public Source {
 public:
  ColumnRunoff(SharedSource source, std::shared_ptr<RiverMouths> mouths)
      : source_(std::move(source)), records_(std::move(mouths)) {}

  void sample(Count record, const Grid& grid, Location /*at*/, const Box& box,
              std::span<double> values) const override {
    if (!varies_in_time()) record = 0;
    records_.sample(record, grid, box, values, [&] { return outflows(record, grid); });
  }
  [[nodiscard]] bool varies_with_depth() const override { return source_->varies_with_depth(); }
  [[nodiscard]] bool varies_in_time() const override { return source_->varies_in_time(); }
  [[nodiscard]] RecordBlend blend_at(double time) const override { return source_->blend_at(time); }

 private:
  [[nodiscard]] std::vector<Outflow> outflows(Count record, const Grid& grid) const {
    std::vector<Outflow> found;
    std::vector<double> row(grid.nx);
    for (Count j = 0; j < grid.ny; ++j) {
      source_->sample(record, grid, ccc, {{0, grid.nx}, {j, j + 1}, {grid.nz() - 1, grid.nz()}}, row);
      for (Count i = 0; i < grid.nx; ++i) {
        const Count column = j * grid.nx + i;
        if (row[i] == 0 || !std::isfinite(row[i]) || column_number(grid, i, j) != column) continue;
        const double area = grid.spacing(ccc, i, j).area;
        found.push_back({column, centre_of(grid, column), row[i] * area, area});
      }
    }
    return found;
  }

  SharedSource source_;
  mutable SpreadRecords records_;
};

}  // namespace

std::shared_ptr<const FileSource> runoff_from_map(TimedSeries series, SharedFileGrid file_grid, bool is_per_cell,
                                                  double radius, std::shared_ptr<RiverMouths> mouths) {
  return std::make_shared<MapRunoff>(std::move(series), std::move(file_grid), is_per_cell, radius, std::move(mouths));
}

SharedSource runoff_from_columns(SharedSource source, std::shared_ptr<RiverMouths> mouths) {
  return std::make_shared<ColumnRunoff>(std::move(source), std::move(mouths));
}

}  // namespace ocean
