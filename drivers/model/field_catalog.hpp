#pragma once

#include "drivers/model/processes/list.hpp"

namespace ocean {

/// The model's visible fields, for those who read and write them between steps.
template <class Real>
class FieldCatalog {
 public:
  FieldCatalog(const Ocean<Real>& ocean, const Processes& processes)
      : ocean_(ocean), processes_(processes), fields_(ocean.registry.visible_fields()), computed_(ocean.tiles.size()) {}

  [[nodiscard]] const std::vector<FieldInfo>& fields() const { return fields_; }

  /// A `computed_field` is found now, unless it is the last that was asked for on that tile.
  StoredField<Real> find(const std::string& name, std::size_t tile);
  /// To be called when the state changes.
  void forget_diagnostics() { std::fill(computed_.begin(), computed_.end(), std::string()); }

 private:
  const Ocean<Real>& ocean_;
  const Processes& processes_;
  std::vector<FieldInfo> fields_;
  std::vector<std::string> computed_;  ///< by tile
};

}  // namespace ocean
