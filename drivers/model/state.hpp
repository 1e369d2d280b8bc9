#pragma once

#include <map>
#include <string>

#include "drivers/model/registry/registry.hpp"
#include "grids/tile/tile_grid.hpp"

namespace ocean {

inline bool is_in_checkpoints(FieldRole role) {
  return role == FieldRole::state || role == FieldRole::transport || role == FieldRole::memory;
}

template <class Real>
Field<Real> allocate(const FieldInfo& field, const TileGrid<Real>& grid) {
  return field.has_levels ? grid.volume_field(field.name, field.at) : grid.surface_field(field.name, field.at);
}

/// Exactly the fields that a checkpoint holds, on one tile.
template <class Real>
class State {
 public:
  State(const Registry& registry, const TileGrid<Real>& grid) {
    for (const FieldEntry& field : registry.fields()) {
      if (is_in_checkpoints(field.info.role)) fields_[field.info.name] = allocate(field.info, grid);
    }
  }

  /// Null if there is none.
  [[nodiscard]] const Field<Real>* find(const std::string& name) const {
    const auto found = fields_.find(name);
    return found != fields_.end() ? &found->second : nullptr;
  }

  Field<Real>& at(const std::string& name) { return fields_.at(name); }

  /// Copies all values of a state of the same registry and tile, on the device.
  void assign(const State& from) {
    for (const auto& [name, field] : fields_) field.assign(from.fields_.at(name));
  }

 private:
  std::map<std::string, Field<Real>> fields_;
};

}  // namespace ocean
