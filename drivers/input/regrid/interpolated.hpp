#pragma once

#include <memory>
#include <optional>

#include "drivers/input/cf/map_variable.hpp"
#include "drivers/input/cf/record_times.hpp"
#include "grids/source.hpp"

namespace ocean {

/// A map, bilinear in longitude and latitude and linear in depth, after its gaps are filled from the nearest water.
/// A level without any water takes the one above it.
class InterpolatedSource final : public Source {
 public:
  /// `bottom` spares the search for water at nodes in land; it may be null. The epoch may change until the run starts.
  InterpolatedSource(MapVariable map, std::optional<RecordTimes> times, SharedSource bottom,
                     std::shared_ptr<const Epoch> epoch);

  void sample(Count record, const Grid& grid, Location at, const Box& box, std::span<double> values) const override;
  [[nodiscard]] bool varies_with_depth() const override { return map_.axes.height.has_value(); }
  [[nodiscard]] bool varies_in_time() const override { return times_.has_value(); }
  [[nodiscard]] RecordBlend blend_at(double time) const override;

 private:
  MapVariable map_;
  std::optional<RecordTimes> times_;
  SharedSource bottom_;
  std::shared_ptr<const Epoch> epoch_;
};

}  // namespace ocean
