#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "drivers/input/coasts/river_mouths.hpp"
#include "drivers/input/regrid/file_grid.hpp"
#include "drivers/input/regrid/file_source.hpp"
#include "drivers/input/regrid/record_cache.hpp"

/// Fresh water [m s-1] that is moved from land to the nearest sea.
namespace ocean {

/// Spreads each record's outflows once.
class SpreadRecords {
 public:
  explicit SpreadRecords(std::shared_ptr<RiverMouths> mouths) : mouths_(std::move(mouths)) {}

  void sample(Count record, const Grid& grid, const Box& box, std::span<double> values,
              const std::function<std::vector<Outflow>()>& outflows);

 private:
  std::shared_ptr<RiverMouths> mouths_;
  RecordCache<std::optional<Inflows>> records_;
};

/// From each cell of a map, in m s-1 or, if `is_per_cell`, in m3 s-1. Missing values count as 0.
std::shared_ptr<const FileSource> runoff_from_map(TimedSeries series, SharedFileGrid file_grid, bool is_per_cell,
                                                  double radius, std::shared_ptr<RiverMouths> mouths);

/// From a source that has values in land too, such as a formula.
class ColumnRunoff final : public Source {
 public:
  ColumnRunoff(SharedSource source, Grid grid, std::shared_ptr<RiverMouths> mouths)
      : source_(std::move(source)), grid_(std::move(grid)), records_(std::move(mouths)) {}

  /// For a record that has not been gathered, this rank samples the source on the whole grid.
  void sample(Count record, const Grid& grid, Location at, const Box& box, std::span<double> values) const override;
  [[nodiscard]] bool varies_with_depth() const override { return source_->varies_with_depth(); }
  [[nodiscard]] bool varies_in_time() const override { return source_->varies_in_time(); }
  [[nodiscard]] RecordBlend blend_at(double time) const override { return source_->blend_at(time); }

  /// Collective. For the records of the step that ends at a model time [s], each rank samples its share of the grid and
  /// tells the others where there is runoff. It communicates only when that takes a new record.
  void gather(double time, const Communicator& world);

 private:
  SharedSource source_;
  Grid grid_;
  mutable SpreadRecords records_;
  Count next_ = 0;                                                      ///< the first record that has not been gathered
  mutable std::mutex mutex_;                                            ///< of `gathered_`
  mutable std::map<Count, std::vector<std::vector<double>>> gathered_;  ///< by record and rank, until it is sampled
};

}  // namespace ocean
