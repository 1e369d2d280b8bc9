#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "drivers/input/columns/column_tables.hpp"
#include "drivers/input/regrid/file_source.hpp"
#include "drivers/input/regrid/record_cache.hpp"
#include "drivers/input/regrid/regridded_record.hpp"

namespace ocean {

/// A map on the model's nodes: by its stencil in the horizontal, linear in depth, with its gaps filled, and 0 in land.
class RegriddedMap final : public FileSource {
 public:
  RegriddedMap(TimedSeries series, Regridding regridding)
      : FileSource(std::move(series)), regridding_(std::move(regridding)) {}

  void sample(Count record, const Grid& grid, Location at, const Box& box, std::span<double> values) const override;
  void require_values(Count record) const override;

  /// Collective. Throws InputError if no wet column has a value of its own at the surface.
  void require_values_in_water(Count record, Location at, const Communicator& world) const;
  /// The height [m] of the base of the deepest level that has values. Empty without a vertical axis.
  [[nodiscard]] std::optional<double> deepest_values(Count record) const;
  /// Collective. The farthest that values have been carried so far, in words; empty if there were no gaps.
  [[nodiscard]] std::string describe_filling(const Communicator& world) const;

 private:
  /// One row of a box.
  struct Row {
    std::vector<double> bottoms;      ///< heights [m]
    std::vector<Tap> taps;            ///< of the wet columns
    std::vector<std::uint32_t> ends;  ///< of each column's taps

    [[nodiscard]] std::span<const Tap> taps_of(std::size_t n) const {
      return std::span(taps).first(ends[n]).subspan(n == 0 ? 0 : ends[n - 1]);
    }
  };

  [[nodiscard]] std::vector<Row> locate(Location at, const Box& box) const;
  template <class Use>
  auto with_record(Count record, const Use& use) const;

  Regridding regridding_;
  mutable ColumnTables<std::vector<Row>> rows_;
  mutable RecordCache<std::optional<RegriddedRecord>> records_;
  mutable std::mutex distances_mutex_;
  mutable FillDistances distances_;
};

}  // namespace ocean
