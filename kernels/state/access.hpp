#pragma once

// Moving a field's values between its tile and the plain order of files.

#include <cstdint>

#include "grids/tile/field_view.hpp"

namespace ocean {

enum class Layering {
  cells,      ///< a 3-D field on the levels
  top_faces,  ///< a 3-D field with the face above each cell; it is 0 on the bottom face
  surface,    ///< a 2-D field
};

/// A field of any rank and place.
template <class Real>
struct StoredField {
  Real* values = nullptr;
  View2D<const Real> correction;  ///< of a velocity
  Node node = cc;
  Layering layering = Layering::cells;

  [[nodiscard]] OCEAN_INLINE View2D<Real> on_surface() const { return View2D<Real>(values); }
  [[nodiscard]] OCEAN_INLINE View3D<Real> in_volume() const { return View3D<Real>(values); }
};

/// `box` is in the tile's indices, and `packed` is device memory. Land gives +0.
template <class Real>
void pack_field(const Geometry<Real>& geometry, const StoredField<Real>& field, const Box& box, double* packed);

/// The reverse of `pack_field`. The field's correction must be 0. Land takes +0.
template <class Real>
void unpack_field(const Geometry<Real>& geometry, const StoredField<Real>& field, const Box& box, const double* packed);

/// A sum over `box` of a hash of each node's bits and its place among all `nodes`, both in the tile's indices.
/// It waits for the device. Land adds nothing, so dropped tiles are not missed.
template <class Real>
std::uint64_t hash_field(const Geometry<Real>& geometry, const StoredField<Real>& field, const Box& box,
                         const Box& nodes, std::uint64_t salt);

/// Adds a velocity's correction to its values, halo included, and sets the correction to 0.
template <class Real>
void apply_correction(const Geometry<Real>& geometry, View3D<Real> values, View2D<Real> correction);

enum class Filled { all, wet, land, not_finite };

/// Sets these nodes of a field. The ghosts behind walls are not among those in land.
template <class Real>
void fill_field(const Geometry<Real>& geometry, const StoredField<Real>& field, const Extent& extent, Filled which,
                Real value);

}  // namespace ocean
