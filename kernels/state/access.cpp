#include "kernels/state/access.hpp"

#include <Kokkos_Core.hpp>

#include "core/loops/block.hpp"
#include "core/loops/scalar_loops.hpp"
#include "core/scramble.hpp"
#include "kernels/state/stored_value.hpp"

namespace ocean {
namespace {

template <class Real>
struct Pack {
  Geometry<Real> geometry;
  StoredField<Real> field;
  Box box;
  double* packed;

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    packed[box.offset(p.i, p.j, p.k)] = stored_value(geometry, field, p.i, p.j, p.k);
  }
};

template <class Real>
struct Unpack {
  Geometry<Real> geometry;
  StoredField<Real> field;
  Box box;
  const double* packed;

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    const auto value = static_cast<Real>(packed[box.offset(p.i, p.j, p.k)]);
    const Land<Real> land(geometry);
    if (field.layering == Layering::surface) {
      field.on_surface().set(p, zero_unless(land.wet(field.node, p.on_level(geometry.nz - 1)), value));
    } else {
      const Point<Real> cell = field.layering == Layering::top_faces ? previous<Z>(p) : p;
      if (cell.k >= 0) field.in_volume().set(cell, zero_unless(land.wet(field.node, cell), value));
    }
  }
};

/// Over the columns of the box.
template <class Real>
struct Hash {
  Geometry<Real> geometry;
  StoredField<Real> field;
  Box box;
  Box nodes;
  std::uint64_t salt;

  OCEAN_INLINE void operator()(int column, std::uint64_t& sum) const {
    const auto i = static_cast<int>(box.x.begin + column % box.x.size());
    const auto j = static_cast<int>(box.y.begin + column / box.x.size());
    for (auto k = static_cast<int>(box.z.begin); k < box.z.end; ++k) {
      const double value = stored_value(geometry, field, i, j, k);
      std::uint64_t bits = 0;
      memcpy(&bits, &value, sizeof bits);
      if (bits != 0) sum += scrambled(bits ^ scrambled(salt + static_cast<std::uint64_t>(nodes.offset(i, j, k))));
    }
  }
};

template <class Real>
struct Correct {
  using Block = ColumnBlock<Real>;
  using Shared = NothingShared;
  using Site = typename Block::Site;

  int nz;
  View3D<Real> values;
  View2D<Real> correction;

  OCEAN_INLINE void operator()(const Block& block, Shared& /*shared*/) const {
    for (int k = 0; k < nz; ++k) {
      block.for_each(Cells{}, k, [&](const Site& p) { values.set(p, values.fetch(p) + correction.fetch(p)); });
    }
    block.for_each(Cells{}, 0, [&](const Site& p) { correction.set(p, typename Block::Value{}); });
  }
};

template <class Real>
struct Fill {
  Geometry<Real> geometry;
  StoredField<Real> field;
  Filled which;
  Real value;

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    if (field.layering == Layering::surface) return fill(field.on_surface(), p);
    fill(field.in_volume(), p);
  }

  template <class Values>
  OCEAN_INLINE void fill(const Values& values, const Point<Real>& p) const {
    const bool is_wet = Land<Real>(geometry).wet(field.node, p);
    if (which == Filled::wet && !is_wet) return;
    if (which == Filled::land && (is_wet || !geometry.domain.contains(p.i, p.j))) return;
    if (which == Filled::not_finite && std::isfinite(values.fetch(p))) return;
    values.set(p, value);
  }
};

}  // namespace

template <class Real>
void fill_field(const Geometry<Real>& geometry, const StoredField<Real>& field, const Extent& extent, Filled which,
                Real value) {
  for_each_node<Real>("fill field", geometry.strides, extent, field.layering == Layering::surface ? geometry.nz - 1 : 0,
                      geometry.nz, Fill<Real>{geometry, field, which, value});
}

template <class Real>
void pack_field(const Geometry<Real>& geometry, const StoredField<Real>& field, const Box& box, double* packed) {
  for_each_in_box("pack field", geometry, box, Pack<Real>{geometry, field, box, packed});
}

template <class Real>
void unpack_field(const Geometry<Real>& geometry, const StoredField<Real>& field, const Box& box,
                  const double* packed) {
  for_each_in_box("unpack field", geometry, box, Unpack<Real>{geometry, field, box, packed});
}

template <class Real>
std::uint64_t hash_field(const Geometry<Real>& geometry, const StoredField<Real>& field, const Box& box,
                         const Box& nodes, std::uint64_t salt) {
  std::uint64_t sum = 0;
  const Kokkos::RangePolicy<Kokkos::IndexType<int>> columns(0, static_cast<int>(box.x.size() * box.y.size()));
  Kokkos::parallel_reduce("hash field", columns, Hash<Real>{geometry, field, box, nodes, salt}, sum);
  return sum;
}

template <class Real>
void apply_correction(const Geometry<Real>& geometry, View3D<Real> values, View2D<Real> correction) {
  for_each_block("apply correction", geometry.strides, geometry.cells.grown(geometry.halo),
                 Correct<Real>{geometry.nz, values, correction});
}

#define OCEAN_INSTANTIATE(Real)                                                                              \
  template void pack_field(const Geometry<Real>&, const StoredField<Real>&, const Box&, double*);            \
  template void unpack_field(const Geometry<Real>&, const StoredField<Real>&, const Box&, const double*);    \
  template std::uint64_t hash_field(const Geometry<Real>&, const StoredField<Real>&, const Box&, const Box&, \
                                    std::uint64_t);                                                          \
  template void apply_correction(const Geometry<Real>&, View3D<Real>, View2D<Real>);                         \
  template void fill_field(const Geometry<Real>&, const StoredField<Real>&, const Extent&, Filled, Real);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
