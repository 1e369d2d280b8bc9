#include "drivers/model/closures/closure_fields.hpp"

namespace ocean {
namespace {

bool has_redi(const Closures& closures, Mixed what) {
  return what == Mixed::tracers && closures.isopycnal && closures.isopycnal->symmetric > 0;
}

bool has_convection(const Closures& closures, Mixed what) {
  const auto& adjustment = closures.convective_adjustment;
  return adjustment && coefficient_of(adjustment->convective, what) + coefficient_of(adjustment->background, what) > 0;
}

}  // namespace

bool mixes_vertically(const Closures& closures, Mixed what) {
  return coefficient_of(closures.vertical, what) > 0 || closures.catke || has_convection(closures, what) ||
         has_redi(closures, what);
}

bool needs_stratification(const Closures& closures) {
  return closures.convective_adjustment || closures.catke || closures.isopycnal;
}

template <class Real>
ClosureFields<Real>::ClosureFields(const ModelConfig& config, const TileGrid<Real>& tile) {
  for (Field<Real>* field : volume_fields(config.closures)) *field = tile.volume_field("closure");
  if (config.closures.convective_adjustment) bottom_stratification = tile.surface_field("bottom stratification");
  if (!config.closures.catke) return;
  buoyancy_flux = tile.surface_field("buoyancy flux");
  filtered_flux = tile.surface_field("filtered buoyancy flux");
  if (config.stepper == Stepper::rk3) start_filtered_flux = tile.surface_field("filtered buoyancy flux");
}

template <class Real>
std::vector<Field<Real>*> ClosureFields<Real>::volume_fields(const Closures& closures) {
  std::vector<Field<Real>*> fields;
  for (const auto& [what, coefficient] : {std::pair{Mixed::momentum, &viscosity}, {Mixed::tracers, &diffusivity}}) {
    if (closures.catke) fields.push_back(&coefficient->turbulent);
    if (has_convection(closures, what) || has_redi(closures, what)) fields.push_back(&coefficient->varying);
  }
  if (mixes_vertically(closures, Mixed::momentum) || mixes_vertically(closures, Mixed::tracers)) {
    fields.push_back(&scratch);
  }
  if (needs_stratification(closures)) fields.push_back(&stratification);
  if (closures.isopycnal) fields.insert(fields.end(), {&lateral_gradient[X], &lateral_gradient[Y]});
  return fields;
}

template <class Real>
std::size_t ClosureFields<Real>::volume_count(const Closures& closures) {
  return ClosureFields().volume_fields(closures).size();
}

template <class Real>
VerticalCoefficient<Real> ClosureFields<Real>::parts(const Closures& closures, Mixed what) const {
  VerticalCoefficient<Real> parts{.constant = static_cast<Real>(coefficient_of(closures.vertical, what)),
                                  .turbulent = of(what).turbulent.data()};
  if (const auto& adjustment = closures.convective_adjustment) {
    parts.stratification = stratification.data();
    parts.where_stable = static_cast<Real>(coefficient_of(adjustment->background, what));
    parts.where_unstable = static_cast<Real>(coefficient_of(adjustment->convective, what));
  }
  if (has_redi(closures, what)) parts.isopycnals = gradients();
  return parts;
}

template struct ClosureFields<double>;
template struct ClosureFields<float>;

}  // namespace ocean
