#include "grids/tile/tables.hpp"

#include "core/loops/scalar_loops.hpp"
#include "grids/masks/land.hpp"

namespace ocean {
namespace {

/// Calls `body(i, j)` for each cell that a node touches.
template <class Body>
OCEAN_INLINE void for_touched_cells(Node node, int i, int j, const Body& body) {
  for (int south = 0; south <= int{location_of(node).y_face}; ++south) {
    for (int west = 0; west <= int{location_of(node).x_face}; ++west) body(i - west, j - south);
  }
}

template <class Real>
struct FirstLevelTables {
  Geometry<Real> geometry;
  const int* floor;
  int* first_levels;
  std::array<Real*, 3> depth;

  [[nodiscard]] OCEAN_INLINE bool inside(int i, int j) const { return geometry.domain.contains(i, j); }
  /// Behind a wall it is above the surface.
  [[nodiscard]] OCEAN_INLINE int floor_at(int i, int j) const {
    return inside(i, j) ? floor[j * geometry.strides.surface_row + i] : geometry.nz + 1;
  }

  [[nodiscard]] OCEAN_INLINE int first_wet(Node node, int i, int j) const {
    int level = 0;
    for_touched_cells(node, i, j, [&](int x, int y) { level = max(level, floor_at(x, y)); });
    return level;
  }

  [[nodiscard]] OCEAN_INLINE int first_active(Node node, int i, int j) const {
    int level = geometry.nz + 1;
    for_touched_cells(node, i, j, [&](int x, int y) { level = min(level, floor_at(x, y)); });
    return level;
  }

  [[nodiscard]] OCEAN_INLINE bool is_ghost(Node node, int i, int j) const {
    const Extent& d = geometry.domain;
    if (node == fc) return (j == d.j_begin - 1 || j == d.j_end) && i > d.i_begin && i < d.i_end;
    return node == cf && (i == d.i_begin - 1 || i == d.i_end) && j > d.j_begin && j < d.j_end;
  }

  OCEAN_INLINE void set(int index, const Point<Real>& p, int level) const {
    first_levels[index * p.strides.surface_plane + p.column] = level;
  }

  OCEAN_INLINE void tabulate_node(Node node, const Point<Real>& p) const {
    const int wet = first_wet(node, p.i, p.j);
    const int active = first_active(node, p.i, p.j);
    set(first_level_index(FirstLevel::wet, node), p, wet);
    set(first_level_index(FirstLevel::active, node), p, active);
    set(first_level_index(FirstLevel::not_immersed, node), p, active > geometry.nz ? 0 : active);
    set(first_level_index(FirstLevel::stored, node), p, is_ghost(node, p.i, p.j) ? 0 : wet);
    if (node != ff) depth[node][p.column] = Real(0) - geometry.levels.z_bottom(min(wet, geometry.nz));
  }

  OCEAN_INLINE void tabulate_surroundings(const Point<Real>& p) const {
    int highest = 0;
    int lowest = geometry.nz;
    // The face at the halo's low edge touches one more cell.
    for (int y = -geometry.halo - 1; y <= geometry.halo; ++y) {
      for (int x = -geometry.halo - 1; x <= geometry.halo; ++x) {
        highest = max(highest, floor_at(p.i + x, p.j + y));
        lowest = min(lowest, floor_at(p.i + x, p.j + y));
      }
    }
    set(first_level_index(FirstLevel::surroundings, all_wet_nearby), p, highest);
    set(first_level_index(FirstLevel::surroundings, some_wet_nearby), p, lowest);
  }

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    for (int node = 0; node < node_count; ++node) tabulate_node(static_cast<Node>(node), p);
    if (geometry.cells.contains(p.i, p.j)) tabulate_surroundings(p);
  }
};

/// Turns the first levels of a column and its neighbours into a word for each of its cells.
template <class Real>
struct MaskWords {
  static constexpr int widest_half_width = 5;

  Geometry<Real> geometry;
  int* mask_bits;

  struct Thresholds {
    int order_limit[2][node_count][widest_half_width + 1];  ///< by axis, data and reach
    int bits[7];                                            ///< from `cell_wet` on
  };

  [[nodiscard]] OCEAN_INLINE int first(FirstLevel what, Node node, const Point<Real>& p) const {
    return Land<Real>(geometry).first_level(what, node, p);
  }

  [[nodiscard]] OCEAN_INLINE int first_without_land_beside(const Point<Real>& p) const {
    int level = 0;
    for (const Point<Real>& q : {previous<X>(p), next<X>(p), previous<Y>(p), next<Y>(p)}) {
      level = max(level, first(FirstLevel::not_immersed, cc, q));
    }
    return level;
  }

  template <Axis A>
  OCEAN_INLINE void find_thresholds(const Point<Real>& p, Thresholds& t) const {
    for (int n = 0; n < node_count; ++n) {
      const auto data = static_cast<Node>(n);
      const auto active = [&](int m) { return first(FirstLevel::active, data, shifted<A>(p, data == ff ? m : m - 1)); };
      int level = max(active(0), active(1));
      for (int half_width = 2; half_width <= widest_half_width; ++half_width) {
        level = half_width <= geometry.halo ? max(level, max(active(1 - half_width), active(half_width))) : geometry.nz;
        t.order_limit[A][n][half_width] = level;
      }
      t.order_limit[A][n][1] =
          data == cc ? max(first_without_land_beside(p), first_without_land_beside(previous<A>(p))) : 0;
    }
    t.bits[velocity_stored + int{A} - cell_wet] = first(FirstLevel::stored, face_node(A), p);
    t.bits[has_shear + int{A} - cell_wet] = max(first(FirstLevel::not_immersed, face_node(A), p),
                                                first(FirstLevel::not_immersed, face_node(A), previous<across(A)>(p)));
  }

  static OCEAN_INLINE int word(const Thresholds& t, int k) {
    int bits = 1 << cell_beside_land;  // the one bit that is set below its threshold
    for (int n = 0; n < 7; ++n) bits ^= int{k >= t.bits[n]} << (cell_wet + n);
    for (const Axis axis : {X, Y}) {
      for (int n = 0; n < node_count; ++n) {
        int best = 0;
        for (int half_width = 1; half_width <= widest_half_width; ++half_width)
          best = k >= t.order_limit[axis][n][half_width] ? half_width : best;
        bits |= best << half_width_shift(static_cast<Node>(n), axis);
      }
    }
    return bits;
  }

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    Thresholds t{};
    t.bits[0] = first(FirstLevel::wet, cc, p);
    t.bits[corner_wet - cell_wet] = first(FirstLevel::wet, ff, p);
    t.bits[cell_beside_land - cell_wet] = first_without_land_beside(p);
    find_thresholds<X>(p, t);
    find_thresholds<Y>(p, t);
    for (int k = 0; k < (geometry.mask_lag == 0 ? geometry.nz : 1); ++k) mask_bits[p.on_level(k).node] = word(t, k);
  }
};

}  // namespace

template <class Real>
void derive_mask_tables(const Geometry<Real>& geometry, const Extent& all, const int* floor, int* first_levels,
                        int* mask_bits, std::array<Real*, 3> depth) {
  for_each_node<Real>("land tables", geometry.strides, all.grown(-1, 0), 0, 1,
                      FirstLevelTables<Real>{geometry, floor, first_levels, depth});
  for_each_node<Real>("bits words", geometry.strides, geometry.cells.grown(geometry.halo), 0, 1,
                      MaskWords<Real>{geometry, mask_bits});
}

template void derive_mask_tables(const Geometry<double>&, const Extent&, const int*, int*, int*,
                                 std::array<double*, 3>);
template void derive_mask_tables(const Geometry<float>&, const Extent&, const int*, int*, int*, std::array<float*, 3>);

}  // namespace ocean
