#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include "drivers/input/columns/geography.hpp"
#include "drivers/input/formula.hpp"
#include "grids/source.hpp"

namespace ocean {

/// A formula of lon and lat [degrees], z and depth = -z [m], t [s], and noise, which is uniform in [0, 1).
class FormulaSource final : public Source {
 public:
  /// Record n is the formula at n times the interval [s], which may change until the run starts.
  FormulaSource(const std::string& text, const std::string& where, bool has_levels, std::uint64_t seed,
                std::shared_ptr<const double> interval, SharedGeography geography, Constants constants = {});

  void sample(Count record, const Grid& grid, Location at, const Box& box, std::span<double> values) const override;
  [[nodiscard]] bool varies_with_depth() const override {
    return formula_.uses("z") || formula_.uses("depth") || (has_levels_ && formula_.uses("noise"));
  }
  [[nodiscard]] bool varies_in_time() const override { return formula_.uses("t"); }
  [[nodiscard]] RecordBlend blend_at(double time) const override;
  /// Whether it is a formula of longitude or latitude, and of neither time nor noise.
  [[nodiscard]] bool is_of_position() const {
    return (formula_.uses("lon") || formula_.uses("lat")) && !formula_.uses("t") && !formula_.uses("noise");
  }

 private:
  std::string text_;
  Constants constants_;
  mutable std::mutex mutex_;  ///< of `formula_`
  Formula formula_;
  bool has_levels_;
  std::uint64_t seed_;
  std::shared_ptr<const double> interval_;
  SharedGeography geography_;
};

}  // namespace ocean
