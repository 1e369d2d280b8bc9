#include "grids/tile/tables.hpp"

#include "core/loops/scalar_loops.hpp"
#include "grids/tile/metrics.hpp"

namespace ocean {
namespace {

template <class T>
OCEAN_INLINE T& in_stack(T* stack, int index, const Strides& strides, int column) {
  return stack[std::ptrdiff_t{index} * strides.surface_plane + column];
}

/// Calls `body(i, j)` for each cell that a node touches.
template <class Body>
OCEAN_INLINE void for_touched_cells(Node node, int i, int j, const Body& body) {
  for (int south = 0; south <= int{location_of(node).y_face}; ++south) {
    for (int west = 0; west <= int{location_of(node).x_face}; ++west) body(i - west, j - south);
  }
}

template <class Real>
struct LandTables {
  Geometry<Real> geometry;
  const int* floor;
  int* first_levels;
  std::array<Real*, 3> depth;

  [[nodiscard]] OCEAN_INLINE bool inside(int i, int j) const { return geometry.domain.contains(i, j); }
  /// Behind a wall it is above the surface.
  [[nodiscard]] OCEAN_INLINE int floor_at(int i, int j) const {
    return inside(i, j) ? floor[j * geometry.strides.surface_row + i] : geometry.nz + 1;
  }

  [[nodiscard]] OCEAN_INLINE int first_open(Node node, int i, int j) const {
    int level = 0;
    for_touched_cells(node, i, j, [&](int x, int y) { level = max(level, floor_at(x, y)); });
    return level;
  }

  [[nodiscard]] OCEAN_INLINE int first_alive(Node node, int i, int j) const {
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
    in_stack(first_levels, index, p.strides, p.column) = level;
  }

  OCEAN_INLINE void tabulate_node(Node node, const Point<Real>& p) const {
    const int open = first_open(node, p.i, p.j);
    const int alive = first_alive(node, p.i, p.j);
    set(first_level_index(FirstLevel::open, node), p, open);
    set(first_level_index(FirstLevel::alive, node), p, alive);
    set(first_level_index(FirstLevel::unburied, node), p, alive > geometry.nz ? 0 : alive);
    set(first_level_index(FirstLevel::stored, node), p, is_ghost(node, p.i, p.j) ? 0 : open);
    if (node != ff) depth[node][p.column] = Real(0) - geometry.levels[min(open, geometry.nz)].z_face;
  }

  OCEAN_INLINE void tabulate_fits(Node node, Axis axis, const Point<Real>& p) const {
    const auto alive = [&](int m) { return first_alive(node, p.i + (axis == X ? m : 0), p.j + (axis == Y ? m : 0)); };
    int level = max(alive(0), alive(1));
    for (int reach = 2; reach <= geometry.halo; ++reach) {
      level = max(level, max(alive(1 - reach), alive(reach)));
      set(first_fit_index(node, axis, reach), p, level);
    }
  }

  OCEAN_INLINE void tabulate_surroundings(const Point<Real>& p) const {
    int beside = 0;
    int highest = 0;
    int lowest = geometry.nz;
    for (int y = -geometry.halo; y <= geometry.halo; ++y) {
      for (int x = -geometry.halo; x <= geometry.halo; ++x) {
        const int level = floor_at(p.i + x, p.j + y);
        highest = max(highest, level);
        lowest = min(lowest, level);
        if (x * x + y * y == 1 && level <= geometry.nz) beside = max(beside, level);
      }
    }
    set(first_level_index(FirstLevel::surroundings, no_land_beside), p, beside);
    set(first_level_index(FirstLevel::surroundings, all_wet_nearby), p, highest);
    set(first_level_index(FirstLevel::surroundings, some_wet_nearby), p, lowest);
  }

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    const bool in_volume_halo = geometry.cells.grown(geometry.halo).contains(p.i, p.j);
    for (int n = 0; n < node_count; ++n) {
      const auto node = static_cast<Node>(n);
      tabulate_node(node, p);
      if (in_volume_halo) tabulate_fits(node, X, p);
      if (in_volume_halo) tabulate_fits(node, Y, p);
    }
    if (in_volume_halo) tabulate_surroundings(p);
  }
};

template <class Real>
struct SpreadRows {
  const Real* rows;
  Real* stack;

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    in_stack(stack, p.k, p.strides, p.column) = rows[p.j * metric_count + p.k];
  }
};

template <class Real>
struct StretchMetrics {
  Geometry<Real> geometry;
  Real* stack;

  /// Behind a wall, the depth and the surface height are those of the nearest column.
  [[nodiscard]] OCEAN_INLINE Real stretch(Node node, const Point<Real>& p) const {
    const Extent& d = geometry.domain;
    const auto column = [&](int i, int j) {
      return min(max(j, d.j_begin), d.j_end - 1) * p.strides.surface_row + min(max(i, d.i_begin), d.i_end - 1);
    };
    const int west = p.i - int{location_of(node).x_face};
    const int south = p.j - int{location_of(node).y_face};
    const int touched[4] = {column(west, south), column(p.i, south), column(west, p.j), column(p.i, p.j)};
    const Real* eta = geometry.surface;
    const Real* depths = geometry.depth[cc];
    const Real height = Real(0.25) * ((eta[touched[0]] + eta[touched[1]]) + (eta[touched[2]] + eta[touched[3]]));
    const Real depth = min(min(depths[touched[0]], depths[touched[1]]), min(depths[touched[2]], depths[touched[3]]));
    return stretch_of(depth, height);
  }

  OCEAN_INLINE void operator()(const Point<Real>& p) const {
    OCEAN_UNROLL
    for (int n = 0; n < node_count; ++n) {
      const auto node = static_cast<Node>(n);
      const auto metric = [&](Metric m) -> Real& {
        return in_stack(stack, metric_index(m, node), p.strides, p.column);
      };
      const Real sigma = stretch(node, p);
      metric(Metric::stretch) = sigma;
      metric(Metric::inverse_volume) = metric(Metric::inverse_area) / sigma;
      if (node == fc || node == cf) metric(Metric::section) = metric(node == fc ? Metric::dy : Metric::dx) * sigma;
    }
  }
};

}  // namespace

template <class Real>
void derive_land_tables(const Geometry<Real>& geometry, const Extent& all, const int* floor, int* first_levels,
                        std::array<Real*, 3> depth) {
  for_each_node<Real>("land tables", geometry.strides, all.grown(-1, 0), 0, 1,
                      LandTables<Real>{geometry, floor, first_levels, depth});
}

template <class Real>
void spread_row_metrics(const Geometry<Real>& geometry, const Extent& all, Real* stack) {
  for_each_node<Real>("spread metrics", geometry.strides, all, 0, metric_count,
                      SpreadRows<Real>{geometry.metrics, stack});
}

template <class Real>
void stretch_metrics(const Geometry<Real>& geometry, Real* stack) {
  for_each_node<Real>("stretch levels", geometry.strides, geometry.cells.grown(geometry.halo), 0, 1,
                      StretchMetrics<Real>{geometry, stack});
}

#define OCEAN_INSTANTIATE(Real)                                                                                   \
  template void derive_land_tables(const Geometry<Real>&, const Extent&, const int*, int*, std::array<Real*, 3>); \
  template void spread_row_metrics(const Geometry<Real>&, const Extent&, Real*);                                  \
  template void stretch_metrics(const Geometry<Real>&, Real*);
OCEAN_INSTANTIATE(double)
OCEAN_INSTANTIATE(float)

}  // namespace ocean
