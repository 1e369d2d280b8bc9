#pragma once

#include <string>
#include <unordered_map>

#include "drivers/model/registry/registry.hpp"
#include "grids/tile/tile_grid.hpp"
#include "kernels/state/access.hpp"

namespace ocean {

/// The fields of one tile that are not its State. Those that the registry lets borrow memory do so, unless buffers are
/// checked: then each has its own, and holds NaN whenever it is not in use.
template <class Real>
class Workspace {
 public:
  Workspace(const Registry& registry, const TileGrid<Real>& grid, bool checks_buffers);

  /// An unallocated field if there is none.
  [[nodiscard]] Field<Real> find(const std::string& name) const;
  /// The memory behind a name, to be swapped with a field of the same shape.
  Field<Real>& memory_of(const std::string& name) { return slots_.at(slots_.at(name).owner).memory; }

  /// For a kernel that adds to the tendency of a stepped field. The first of a stage must set every wet node.
  Tendency<Real> add_to_tendency(const std::string& field);
  /// What those kernels have left.
  [[nodiscard]] Tendency<Real> tendency(const std::string& field) const;

  /// Says that nothing will read the values again. A name that the model lacks is ignored.
  void release(const std::string& name, const Geometry<Real>& geometry);

 private:
  struct Slot {
    std::string owner;   ///< of the memory, which is often this slot
    Field<Real> memory;  ///< if so
    Location at;
    bool has_terms = false;
  };

  std::unordered_map<std::string, Slot> slots_;
  bool checks_buffers_;
};

/// For the kernels that take a field of any rank and place.
template <class Real>
StoredField<Real> stored(const Field<Real>& field, const Field<Real>& correction = {}) {
  const Layering levels = field.at().z_face ? Layering::top_faces : Layering::cells;
  return {field.data(), correction, node_of(field.at()), field.rank() == 2 ? Layering::surface : levels};
}

/// All columns of a field whose masks are known.
template <class Real>
Extent masked_columns(const Field<Real>& field, const Geometry<Real>& geometry) {
  return geometry.cells.grown(field.layout().halo - (field.rank() == 2 ? 1 : 0));
}

}  // namespace ocean
