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

template <class Real>
struct StoredField {
  FieldView<Real> view;
  Layering layering = Layering::cells;
};

/// `box` is in the tile's indices, and `packed` is device memory. Land gives +0.
template <class Real>
void pack_field(const Geometry<Real>& geometry, const StoredField<Real>& field, const Box& box, double* packed);

/// The reverse, into the memory that the field views. Its correction must be 0. Land takes +0.
template <class Real>
void unpack_field(const Geometry<Real>& geometry, const StoredField<Real>& field, const Box& box, const double* packed);

/// A sum over `box` of a hash of each node's bits and its place among all `nodes`, both in the tile's indices.
/// It waits for the device. Land adds nothing, so dropped tiles are not missed.
template <class Real>
std::uint64_t hash_field(const Geometry<Real>& geometry, const StoredField<Real>& field, const Box& box,
                         const Box& nodes, std::uint64_t salt);

/// Adds a velocity's correction to its values, halo included, and sets the correction to 0.
template <class Real>
void apply_correction(const Geometry<Real>& geometry, Real* values, Real* correction);

}  // namespace ocean
