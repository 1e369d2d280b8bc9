#pragma once

#include <functional>
#include <string>
#include <vector>

#include "drivers/model/model.hpp"
#include "drivers/model/ocean.hpp"
#include "kernels/state/access.hpp"

namespace ocean {

/// The model's fields by name: what each is, and where a tile keeps it.
template <class Real>
class FieldCatalog {
 public:
  explicit FieldCatalog(const Ocean<Real>& ocean);

  [[nodiscard]] const std::vector<FieldInfo>& fields() const { return fields_; }
  [[nodiscard]] const FieldInfo& info(const std::string& name) const { return fields_[index_of(name)]; }

  /// A diagnostic is computed into scratch memory, and lasts until another is asked for on that tile.
  StoredField<Real> find(const std::string& name, std::size_t tile);
  /// To be called when the state changes.
  void forget_diagnostics() { std::fill(computed_.begin(), computed_.end(), std::string()); }

 private:
  using Finder = std::function<StoredField<Real>(const TileState<Real>&)>;
  using Computation = std::function<void(const TileState<Real>&, Real* scratch)>;

  void add(FieldInfo info, Finder finder, Computation computation = {});
  void add_prognostic(const FieldInfo& info, const std::function<const Prognostic<Real>&(const TileState<Real>&)>& of);
  void add_diagnostic(const FieldInfo& info, Layering layering, Computation computation);
  void add_closure_fields();
  void add_air_sea_fluxes();
  [[nodiscard]] std::size_t index_of(const std::string& name) const;

  const Ocean<Real>& ocean_;
  std::vector<FieldInfo> fields_;
  std::vector<Finder> finders_;
  std::vector<Computation> computations_;
  std::vector<std::string> computed_;  ///< by tile, the diagnostic in its scratch memory
};

}  // namespace ocean
