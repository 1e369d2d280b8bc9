#include "grids/boundaries/walls.hpp"

#include "core/loops/scalar_loops.hpp"
#include "grids/tile/field_values.hpp"

namespace ocean {
namespace {

/// The node between two neighbours along A.
constexpr Node between(Node node, Axis axis) { return static_cast<Node>(node + face_node(axis)); }

template <Axis A, class Real>
OCEAN_INLINE Real on_wall(const Condition<Real>& condition, const Geometry<Real>& geometry, const Point<Real>& p) {
  return condition.values.data()[A == X ? wall_index(p.j, p.k, geometry.cells.height(), geometry.halo)
                                        : wall_index(p.i, p.k, geometry.cells.width(), geometry.halo)];
}

/// Both walls across A in one launch: it runs over a strip two nodes wide, one for each.
template <Axis A, class Real>
struct WallGhosts {
  Geometry<Real> geometry;
  FieldView<Real> field;
  View3D<Real> values;
  Condition<Real> low, high;

  OCEAN_INLINE void operator()(const Point<Real>& in_strip) const {
    const int which = A == X ? in_strip.i : in_strip.j;
    const Extent& d = geometry.domain;
    const int index = which == 0 ? (A == X ? d.i_begin : d.j_begin) : (A == X ? d.i_end : d.j_end) - 1;
    const Point<Real> inside = shifted<A>(in_strip, index - which);
    const Point<Real> ghost = shifted<A>(inside, 2 * which - 1);
    const Condition<Real> condition = which == 0 ? low : high;

    Real value = value_at(field, Land<Real>(geometry), inside);
    if (condition.sets_ghost()) {
      const Real spacing =
          Metrics<Real>(geometry).template spacing<A>(between(field.node, A), which == 0 ? inside : ghost);
      value = condition.ghost(value, on_wall<A>(condition, geometry, inside), which == 0 ? -spacing : spacing);
    }
    values.set(ghost, value);  // a ghost's correction is 0
  }
};

template <Axis A, class Real>
void fill_ghosts_across(const Geometry<Real>& geometry, const FieldView<Real>& field, View3D<Real> values,
                        std::span<const Condition<Real>, side_count> conditions) {
  constexpr std::size_t low = 2 * std::size_t{A};
  const int begin = meets_wall(geometry, field.node, Side{low}, geometry.halo - 1) ? 0 : 1;
  const int end = meets_wall(geometry, field.node, Side{low + 1}, geometry.halo - 1) ? 2 : 1;
  const Extent along = overlap(geometry.cells.grown(geometry.halo), geometry.domain);
  const Extent strip =
      A == X ? Extent{begin, end, along.j_begin, along.j_end} : Extent{along.i_begin, along.i_end, begin, end};
  if (begin == end) return;
  for_each_node<Real>("wall ghosts", geometry.strides, strip, 0, geometry.nz,
                      WallGhosts<A, Real>{geometry, field, values, conditions[low], conditions[low + 1]});
}

template <Axis A, class Real>
struct WallFlux {
  Geometry<Real> geometry;
  Node node;
  bool high;
  Condition<Real> flux;
  View3D<Real> tendency;

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    const Metrics<Real> metrics(geometry);
    const Point<Real> wall = high ? next<A>(p) : p;
    const Real area_per_dz =
        metrics.template spacing<across(A)>(between(node, A), wall) * metrics.sigma(between(node, A), wall);
    const Real gain = on_wall<A>(flux, geometry, p) * area_per_dz * metrics.inverse_area_sigma(node, p);
    tendency.set(p, tendency.fetch(p) + (high ? -gain : gain));
  }
};

}  // namespace

template <class Real>
void fill_wall_ghosts(const Geometry<Real>& geometry, const FieldView<Real>& field, View3D<Real> values,
                      std::span<const Condition<Real>, side_count> conditions) {
  fill_ghosts_across<X>(geometry, field, values, conditions);
  fill_ghosts_across<Y>(geometry, field, values, conditions);
}

template <class Real>
void add_wall_flux(const Geometry<Real>& geometry, Node node, Side side, const Condition<Real>& flux,
                   View3D<Real> tendency) {
  const auto launch = [&](const auto& body) {
    for_each_node<Real>("wall flux", geometry.strides, beside_wall(geometry, side, 0), 0, geometry.nz, body);
  };
  if (normal_of(side) == X) launch(WallFlux<X, Real>{geometry, node, is_high(side), flux, tendency});
  if (normal_of(side) == Y) launch(WallFlux<Y, Real>{geometry, node, is_high(side), flux, tendency});
}

#define OCEAN_INSTANTIATE(Real)                                                               \
  template void fill_wall_ghosts(const Geometry<Real>&, const FieldView<Real>&, View3D<Real>, \
                                 std::span<const Condition<Real>, side_count>);               \
  template void add_wall_flux(const Geometry<Real>&, Node, Side, const Condition<Real>&, View3D<Real>);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
