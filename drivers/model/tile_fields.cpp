#include "drivers/model/tile_fields.hpp"

#include <limits>
#include "grids/boundaries/walls.hpp"
#include "kernels/dynamics/momentum.hpp"

namespace ocean {

namespace {

Rotation rotation_of(const Coriolis& coriolis) {
  return coriolis.constant_f ? Rotation{.uniform = *coriolis.constant_f}
                             : Rotation{.at_pole = 2 * coriolis.rotation_rate};
}

}  // namespace

template <class Real>
TileFields<Real>::TileFields(const ModelConfig& config, const Registry& registry, const Tile& tile,
                             const HaloPlan& halos)
    : grid(config.grid, tile, config.bottom_height.get(), halos.widths(), config.levels_move(),
           rotation_of(config.coriolis)),
      state(registry, grid),
      workspace(registry, grid, config.checks_buffers),
      config_(&config) {
  for (const auto& [name, source, at, side] : registry.inputs()) {
    inputs_[name] = side ? Prescribed<Real>::on_side(source, config.grid, grid, node_of(at), *side)
                         : Prescribed<Real>::in_water(source, config.grid, grid, node_of(at));
    if (source->varies_in_time()) changing_inputs_.push_back(&inputs_[name]);
  }
  for (const auto& [name, values] : registry.profiles)
    profiles_[name] = {name, std::vector<Real>(values.begin(), values.end())};
}

template <class Real>
double TileFields<Real>::bytes_needed(const ModelConfig& config, const Registry& registry, const Box& cells,
                                      const HaloPlan& halos) {
  const auto values = [&](bool has_levels) {
    return static_cast<double>(Layout::values_needed(cells.x.size(), cells.y.size(), has_levels ? cells.z.size() : 1,
                                                     has_levels ? halos.widths().volume : halos.widths().surface));
  };
  const auto side = [](Range range) {
    return static_cast<int>(std::min<Count>(range.size(), std::numeric_limits<int>::max()));
  };
  const Extent columns{0, side(cells.x), 0, side(cells.y)};
  double reals = 0;
  for (const FieldEntry& field : registry.fields()) {
    if (field.is_for_small_tiles && !may_cut_levels(columns)) continue;
    if (field.borrows.empty() || config.checks_buffers) reals += values(field.info.has_levels);
  }
  for (const InputEntry& input : registry.inputs()) {
    constexpr int with_two_records = 3;
    reals += values(!input.side && input.source->varies_with_depth()) *
             (input.source->varies_in_time() ? with_two_records : 1);
  }
  const std::size_t tables =
      TileGrid<Real>::bytes_per_column(config.grid, config.bottom_height != nullptr, config.levels_move());
  return reals * sizeof(Real) + values(false) * static_cast<double>(tables);
}

template <class Real>
Field<Real> TileFields<Real>::find(const std::string& name) const {
  const Field<Real>* in_state = state.find(name);
  return in_state != nullptr ? *in_state : workspace.find(name);
}

template <class Real>
Field<Real> TileFields<Real>::operator[](const std::string& name) const {
  Field<Real> field = find(name);
  if (!field) throw std::logic_error("no process has declared the field " + name);
  return field;
}

template <class Real>
const Prescribed<Real>& TileFields<Real>::input(const std::string& name) const {
  static const Prescribed<Real> nothing;
  const auto found = inputs_.find(name);
  return found != inputs_.end() ? found->second : nothing;
}

template <class Real>
void TileFields<Real>::update_inputs(double time) {
  std::vector<RecordsToBlend<Real>> blends;
  for (Prescribed<Real>* values : changing_inputs_) {
    if (const auto records = values->records_at(time)) blends.push_back(*records);
  }
  blend_records<Real>(blends);
}

template <class Real>
View2D<const Real> TileFields<Real>::first_of(std::initializer_list<std::string> fields,
                                              const std::string& fallback) const {
  for (const std::string& name : fields) {
    if (const Field<Real> field = workspace.find(name)) return field;
  }
  return input(fallback).view();
}

template <class Real>
ActiveTracers<Real> TileFields<Real>::active_tracers() const {
  if (config_->active_tracer_count() == 0) return {};
  const std::string& temperature = config_->tracers[0];
  const std::string& salinity = config_->tracers[config_->active_tracer_count() - 1];
  return {(*this)[temperature], (*this)[salinity], condition(temperature, Side::top), condition(salinity, Side::top)};
}

template <class Real>
FieldView<Real> TileFields<Real>::view(const std::string& field) const {
  return {(*this)[field], find(field + ".correction"), node_of(location_of(field))};
}

template <class Real>
Condition<Real> TileFields<Real>::condition(const std::string& field, Side side) const {
  const BoundaryCondition& given = config_->field(field).boundaries[static_cast<std::size_t>(side)];
  const View2D<const Real> prescribed = given.source ? input(condition_of(field, side)).view() : View2D<const Real>();
  const ConditionKind kind = prescribed ? given.kind : ConditionKind::flux;
  if (side != Side::top) return {kind, prescribed};
  return {kind, first_of({field + ".top_flux", field + ".computed_flux"}, condition_of(field, side))};
}

template <class Real>
SteppedField<Real> TileFields<Real>::stepped(const std::string& field) const {
  View2D<const Real> bottom_flux = find(field + ".bottom_flux");
  if (!bottom_flux) bottom_flux = condition(field, Side::bottom).flux();
  return {(*this)[field + ".next"], (*this)[history_of(*config_, field)], workspace.tendency(field),
          condition(field, Side::top), bottom_flux};
}

template <class Real>
View3D<Real> TileFields<Real>::full_tendency(const std::string& field) {
  const Tendency<Real> tendency = workspace.add_to_tendency(field);
  if (!tendency.has_terms) apply_forcing<Real>(geometry(), view(field), {}, tendency);
  return tendency.values;
}

template <class Real>
void TileFields<Real>::fill_ghosts(const std::string& field) const {
  std::array<Condition<Real>, side_count> conditions;
  for (const Side side : walls) conditions[static_cast<std::size_t>(side)] = condition(field, side);
  fill_wall_ghosts<Real>(geometry(), view(field), (*this)[field], conditions);
}

template class TileFields<double>;
template class TileFields<float>;

}  // namespace ocean
