#include "drivers/model/prognostic.hpp"

#include "grids/boundaries/walls.hpp"

namespace ocean {

const FieldConfig& field_config(const ModelConfig& config, const std::string& name) {
  static const FieldConfig nothing;
  const auto found = config.fields.find(name);
  return found != config.fields.end() ? found->second : nothing;
}

template <class Real>
Prognostic<Real>::Prognostic(std::string name, Node node, const ModelConfig& config, const TileGrid<Real>& tile)
    : now(tile.volume_field(name)),
      next(tile.volume_field(name)),
      memory(tile.volume_field(name + " memory")),
      name_(std::move(name)),
      node_(node) {
  if (node != cc) {
    correction = tile.surface_field(name_ + " correction");
    next_correction = tile.surface_field(name_ + " correction");
    if (config.drag.linear != 0 || config.drag.quadratic != 0)
      floor_stress = tile.surface_field(name_ + " floor stress");
  }

  const FieldConfig& given = field_config(config, name_);
  for (std::size_t side = 0; side < side_count; ++side) {
    const BoundaryCondition& condition = given.boundaries[side];
    sides_[side] = Prescribed<Real>::on_side(condition.source, config.grid, tile, node, static_cast<Side>(side));
    if (sides_[side].data() != nullptr) kinds_[side] = condition.kind;
  }
  const auto in_water = [&](const SharedSource& source) {
    return Prescribed<Real>::in_water(source, config.grid, tile, node);
  };
  for (const Relaxation& relaxation : given.relaxations) {
    forces_.push_back({{}, static_cast<Real>(relaxation.rate), in_water(relaxation.mask), in_water(relaxation.target)});
  }
  if (given.forcing) {
    if (forces_.empty()) forces_.emplace_back();
    forces_.front().source = in_water(given.forcing);
  }

  restoring_velocity_ = static_cast<Real>(given.restoring.velocity);
  restoring_target_ = Prescribed<Real>::on_side(given.restoring.target, config.grid, tile, node, Side::top);
  is_diluted_ = given.is_diluted;
  if (given.restoring.target || is_diluted_) top_flux_ = tile.surface_field(name_ + " top flux");
  least_ = given.least;
}

template <class Real>
Condition<Real> Prognostic<Real>::condition(Side side) const {
  const auto index = static_cast<std::size_t>(side);
  const Field<Real>& composed = top_flux_ ? top_flux_ : computed_flux;
  return {kinds_[index], side == Side::top && composed ? composed.data() : sides_[index].data()};
}

template <class Real>
std::vector<Forcing<Real>> Prognostic<Real>::forcings() const {
  std::vector<Forcing<Real>> all;
  for (const Force& force : forces_)
    all.push_back({force.source.given(), force.rate, force.mask.given(), force.target.given()});
  return all;
}

template <class Real>
SteppedField<Real> Prognostic<Real>::stepped() const {
  const Condition<Real> bottom = condition(Side::bottom);
  const Real* prescribed_flux = bottom.has_flux() ? bottom.values : nullptr;
  return {view(),
          next.data(),
          memory.data(),
          next_holds_tendency_,
          condition(Side::top),
          floor_stress ? floor_stress.data() : prescribed_flux};
}

template <class Real>
void Prognostic<Real>::update_prescribed(double time) {
  for (Prescribed<Real>& side : sides_) side.update(time);
  restoring_target_.update(time);
  for (Force& force : forces_) {
    for (Prescribed<Real>* part : {&force.source, &force.mask, &force.target}) part->update(time);
  }
}

template <class Real>
void Prognostic<Real>::fill_ghosts(const Geometry<Real>& geometry) const {
  std::array<Condition<Real>, side_count> conditions;
  for (std::size_t side = 0; side < side_count; ++side) conditions[side] = condition(static_cast<Side>(side));
  fill_wall_ghosts<Real>(geometry, view(), now.data(), conditions);
}

template <class Real>
void Prognostic<Real>::apply_forcings(const Geometry<Real>& geometry) {
  for (const Forcing<Real>& forcing : forcings())
    apply_forcing(geometry, view(), forcing, take_tendency(), next.data());
  for (const Side side : {Side::west, Side::east, Side::south, Side::north}) {
    if (!condition(side).has_flux() || !meets_wall(geometry, node_, side, 0)) continue;
    add_wall_flux(geometry, node_, side, condition(side).values, tendency(geometry));
  }
}

template <class Real>
Real* Prognostic<Real>::tendency(const Geometry<Real>& geometry) {
  if (!take_tendency()) apply_forcing(geometry, view(), Forcing<Real>{}, false, next.data());
  return next.data();
}

template <class Real>
void Prognostic<Real>::compose_top_flux(const Geometry<Real>& geometry, const Real* inflow) const {
  if (!top_flux_) return;
  const Real* prescribed = computed_flux ? computed_flux.data() : prescribed_top_flux();
  sum_top_flux<Real>(geometry, {now.data(), prescribed, restoring(), is_diluted_ ? inflow : nullptr, top_flux_.data()});
}

template <class Real>
void Prognostic<Real>::apply_lower_limit(const Geometry<Real>& geometry) const {
  if (least_) raise_to(geometry, static_cast<Real>(*least_), now.data());
}

template <class Real>
void Prognostic<Real>::flip() {
  std::swap(now, next);
  std::swap(correction, next_correction);
  next_holds_tendency_ = false;
}

template class Prognostic<double>;
template class Prognostic<float>;

}  // namespace ocean
