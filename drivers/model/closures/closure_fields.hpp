#pragma once

#include <array>
#include <vector>

#include "drivers/model/model_config.hpp"
#include "grids/tile/tile_grid.hpp"
#include "kernels/closures/vertical.hpp"

namespace ocean {

enum class Mixed { momentum, tracers };

inline double coefficient_of(const Mixing& mixing, Mixed what) {
  return what == Mixed::momentum ? mixing.viscosity : mixing.diffusivity;
}

/// Whether any closure has an implicit part for it.
bool mixes_vertically(const Closures& closures, Mixed what);
bool needs_stratification(const Closures& closures);

/// What the closures keep on one tile. A field that none of them needs is not allocated.
template <class Real>
struct ClosureFields {
  ClosureFields(const ModelConfig& config, const TileGrid<Real>& tile);

  /// How many 3-D fields that allocates.
  static std::size_t volume_count(const Closures& closures);

  [[nodiscard]] BuoyancyGradients<Real> gradients() const {
    return {stratification.data(), {lateral_gradient[X].data(), lateral_gradient[Y].data()}};
  }
  /// All the parts of a vertical coefficient.
  [[nodiscard]] VerticalCoefficient<Real> parts(const Closures& closures, Mixed what) const;

  struct Coefficient {
    Field<Real> turbulent;  ///< CATKE's
    Field<Real> varying;    ///< all but the constant part, where CATKE's is not the only one
  };
  [[nodiscard]] const Coefficient& of(Mixed what) const { return what == Mixed::momentum ? viscosity : diffusivity; }

  Coefficient viscosity, diffusivity;
  Field<Real> scratch;
  Field<Real> stratification;
  std::array<Field<Real>, 2> lateral_gradient;

  // 2-D.
  Field<Real> bottom_stratification;
  Field<Real> buoyancy_flux, filtered_flux, start_filtered_flux;

 private:
  ClosureFields() = default;
  std::vector<Field<Real>*> volume_fields(const Closures& closures);
};

}  // namespace ocean
