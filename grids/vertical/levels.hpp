#pragma once

#include "core/inline.hpp"
#include "grids/node.hpp"

namespace ocean {

/// A vertical distance at rest [m] and its inverse [m-1]. Under z-star the true distance is sigma times as large.
template <class Real>
struct Thickness {
  Real dz, inverse_dz;
};

/// Every height and thickness that a kernel uses comes from here, for the node of a Point. All are those at rest [m].
template <class Real>
class Levels {
 public:
  /// Entry nz of a table has the top face.
  struct Entry {
    Real z;
    Thickness<Real> cell;
    Real z_face;                  ///< of the face below
    Thickness<Real> across_face;  ///< from the centre below to this one
  };

  Levels() = default;
  explicit Levels(const Entry* table) : table_(table) {}

  template <class Site>
  [[nodiscard]] OCEAN_INLINE Thickness<Real> thickness(Node /*node*/, const Site& p) const {
    return full_thickness(p.k);
  }

  /// From the node to the one above it, which on the top level is a ghost.
  template <class Site>
  [[nodiscard]] OCEAN_INLINE Thickness<Real> distance_above(Node /*node*/, const Site& p) const {
    return table_[p.k + 1].across_face;
  }

  template <class Site>
  [[nodiscard]] OCEAN_INLINE Thickness<Real> distance_below(Node /*node*/, const Site& p) const {
    return table_[p.k].across_face;
  }

  /// What the cells of level k share. The fused kernels load it a level ahead, once for a whole block.
  [[nodiscard]] OCEAN_INLINE Thickness<Real> full_thickness(int k) const { return table_[k].cell; }

  /// Heights of the centre of level k, and of the faces below and above it.
  [[nodiscard]] OCEAN_INLINE Real z(int k) const { return table_[k].z; }
  [[nodiscard]] OCEAN_INLINE Real z_bottom(int k) const { return table_[k].z_face; }
  [[nodiscard]] OCEAN_INLINE Real z_top(int k) const { return table_[k + 1].z_face; }

 private:
  const Entry* table_ = nullptr;
};

}  // namespace ocean
