#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>

#include "core/box.hpp"
#include "grids/grid.hpp"

namespace ocean {

/// The value at some time is earlier + weight * (later - earlier).
struct RecordBlend {
  Count earlier = 0;
  Count later = 0;
  double weight = 0;
  double from = -HUGE_VAL;  ///< the model times [s] of the two records
  double until = HUGE_VAL;
  bool is_from_file = false;  ///< then `sample` is slow, and several threads may call it at once
};

/// Values that the user prescribes: a number, a formula or a variable in a file, in the model's own units and signs.
/// A node's value must not depend on the box it is asked for in, or the partition would change the run.
class Source {
 public:
  virtual ~Source() = default;

  /// Fills `values` on a box inside `grid.nodes(at)`. A surface or wall is asked for on the nodes next to it.
  /// Values in land are never used, and may be NaN. A source that does not vary in time ignores `record`.
  virtual void sample(Count record, const Grid& grid, Location at, const Box& box, std::span<double> values) const = 0;

  [[nodiscard]] virtual bool varies_with_depth() const = 0;
  [[nodiscard]] virtual bool varies_in_time() const { return false; }
  /// The records around a model time [s]. A record's number always stands for the same values.
  [[nodiscard]] virtual RecordBlend blend_at(double /*time*/) const { return {}; }
  /// Likewise, but at a record's own time they are that record and the next.
  [[nodiscard]] RecordBlend blend_after(double time) const {
    constexpr double moment = 1e-2;  // [s], above the rounding of dates
    return blend_at(time + moment);
  }
};

using SharedSource = std::shared_ptr<const Source>;

class ConstantSource final : public Source {
 public:
  explicit ConstantSource(double value) : value_(value) {}

  void sample(Count /*record*/, const Grid& /*grid*/, Location /*at*/, const Box& /*box*/,
              std::span<double> values) const override {
    std::fill(values.begin(), values.end(), value_);
  }
  [[nodiscard]] bool varies_with_depth() const override { return false; }

 private:
  double value_;
};

}  // namespace ocean
