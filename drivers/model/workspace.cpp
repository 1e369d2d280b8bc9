#include "drivers/model/workspace.hpp"

#include <limits>
#include <utility>

#include "drivers/model/state.hpp"
#include "kernels/dynamics/momentum.hpp"

namespace ocean {

template <class Real>
Workspace<Real>::Workspace(const Registry& registry, const TileGrid<Real>& grid, bool checks_buffers)
    : checks_buffers_(checks_buffers) {
  for (const FieldEntry& field : registry.fields()) {
    if (is_in_checkpoints(field.info.role)) continue;
    if (field.is_for_small_tiles && !may_cut_levels(grid.geometry().cells)) continue;
    const bool owns = field.borrows.empty() || checks_buffers;
    slots_[field.info.name] = {owns ? field.info.name : field.borrows,
                               owns ? allocate(field.info, grid) : Field<Real>(), field.info.at};
    if (!field.borrows.empty()) release(field.info.name, grid.geometry());
  }
}

template <class Real>
Field<Real> Workspace<Real>::find(const std::string& name) const {
  const auto found = slots_.find(name);
  if (found == slots_.end()) return {};
  const Slot& slot = found->second;
  return (slot.memory ? slot.memory : slots_.at(slot.owner).memory).lent(slot.at);
}

template <class Real>
Tendency<Real> Workspace<Real>::add_to_tendency(const std::string& field) {
  const Tendency<Real> before = tendency(field);
  slots_.at(field + ".terms").has_terms = true;
  return before;
}

template <class Real>
Tendency<Real> Workspace<Real>::tendency(const std::string& field) const {
  const std::string name = field + ".terms";
  return {find(name), slots_.at(name).has_terms};
}

template <class Real>
void Workspace<Real>::release(const std::string& name, const Geometry<Real>& geometry) {
  const auto found = slots_.find(name);
  if (found == slots_.end()) return;
  found->second.has_terms = false;
  if (!checks_buffers_) return;
  // The substeps need 2-D fields to be finite in land.
  const Field<Real> field = find(name);
  fill_field(geometry, stored(field), masked_columns(field, geometry), field.rank() == 2 ? Filled::wet : Filled::all,
             std::numeric_limits<Real>::quiet_NaN());
}

template class Workspace<double>;
template class Workspace<float>;

}  // namespace ocean
