#include "drivers/model/field_catalog.hpp"

#include <utility>

#include "kernels/state/columns.hpp"

namespace ocean {

template <class Real>
StoredField<Real> FieldCatalog<Real>::find(const std::string& name, std::size_t tile) {
  const TileFields<Real>& fields = ocean_.tiles.at(tile);
  if (ocean_.registry.field(name).is_computed && std::exchange(computed_[tile], name) != name) {
    if (name == "w") compute_vertical_velocity<Real>(fields.geometry(), fields.velocity(), fields[name]);
    processes_.each([&](auto process) { process.compute(ocean_.config, fields, name); });
  }
  return stored(fields[name], fields.find(name + ".correction"));
}

template class FieldCatalog<double>;
template class FieldCatalog<float>;

}  // namespace ocean
