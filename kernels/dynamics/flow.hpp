#pragma once

// One level of the flow, as the terms of the momentum equation see it. A form of advection has
//
//   halo, vertical_half_width      how far its stencils reach
//   Centers                        where it needs the vertical transport
//   Planes<Block>, share           the quantities that it works out once for each node, such as the vorticity
//   Cross<V>, cross                what its later terms need of the other velocity
//   gradient_terms, vertical_flux, flux_terms

#include "core/loops/block.hpp"
#include "grids/horizontal/block_metrics.hpp"
#include "grids/masks/mask_policy.hpp"
#include "kernels/dynamics/continuity.hpp"
#include "kernels/dynamics/momentum.hpp"
#include "kernels/dynamics/vorticity.hpp"
#include "kernels/numerics/reconstruction.hpp"

namespace ocean {

/// The planes of a block that every form of momentum advection uses, and the form's own.
template <class Block, class Form, GridKind Kind>
struct MomentumPlanes {
  using Real = typename Block::Real;
  using V = typename Block::Value;
  using TransportPlane = Plane<Block, typename Form::Centers>;
  using VelocityPlane = Plane<Block, Around<Form::halo>>;
  using MaskPlane = Plane<Block, Around<Form::halo>, Integers<V>>;
  using FormPlanes = typename Form::template Planes<Block>;
  using MetricPlanes =
      SharedMetrics<Block, Kind, Form::halo,
                    sizeof(TransportPlane) + 2 * sizeof(VelocityPlane) + sizeof(MaskPlane) + sizeof(FormPlanes)>;
  using GridMetrics = Metrics<Real, BlockMetrics<Real, Kind, MetricPlanes>>;

  TransportPlane vertical_transport;  ///< area times w [m3 s-1], through the level's top
  /// Sites on the edge of a form's region read a row beyond the next three, for values that nothing uses.
  MetricPlanes metrics;
  VelocityPlane velocity[2];
  MaskPlane mask_bits;
  FormPlanes own;
};

/// The masks at one of a block's own velocity nodes.
template <class Bits, class Bottom>
struct NodeMasks {
  Bits bits;
  Bits bits_above;  ///< on the top level, that level's
  Bottom bottom;
};

/// The metrics at one of those nodes.
template <class V>
struct FaceMetrics {
  V inverse_spacing;  ///< along the velocity
  V inverse_area_sigma;
  V coriolis_scale;  ///< the inverse of that spacing and of sigma
  V coriolis[2];     ///< f at the two corners

  template <Axis A, class GridMetrics>
  static OCEAN_INLINE FaceMetrics at(const GridMetrics& m, const Point<V>& p) {
    const V inverse_spacing = m.template inverse_spacing<A>(face_node(A), p);
    const V scale = m.levels_move() ? inverse_spacing * m.inverse_sigma(face_node(A), p) : inverse_spacing;
    return {
        inverse_spacing, m.inverse_area_sigma(face_node(A), p), scale, {m.coriolis(p), m.coriolis(next<across(A)>(p))}};
  }
};

/// What a form's `flux_terms` are given at a node.
template <class V, class Cross>
struct NodeValues {
  FaceMetrics<V> face;
  V velocity;
  Cross cross;
  V below, above;  ///< its `vertical_flux` on the two faces
};

template <class Planes, class MaskPolicy>
struct Flow {
  using Real = typename Planes::Real;
  using V = typename Planes::V;
  using Site = Point<V>;

  const MomentumStep<Real>& step;
  Planes& planes;
  typename Planes::GridMetrics metrics;
  MaskPolicy policy;
  int k;
  Thickness<Real> thickness;

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE V velocity(const Site& p) const {
    return planes.velocity[A](p);
  }

  /// Through the low A-face, for each metre of thickness at rest [m2 s-1].
  template <Axis A>
  [[nodiscard]] OCEAN_INLINE V transport(const Site& p) const {
    return metrics.template area_per_dz<A>(p) * velocity<A>(p);
  }

  /// Net outflow of a cell along A [m3 s-1].
  template <Axis A>
  [[nodiscard]] OCEAN_INLINE V outflow(const Site& p) const {
    return outflow_along(thickness.dz, metrics.template area_per_dz<A>(p), velocity<A>(p),
                         metrics.template area_per_dz<A>(next<A>(p)), velocity<A>(next<A>(p)));
  }

  /// Like the velocities, the bits are not at hand for `vertical_flux` and `flux_terms`.
  [[nodiscard]] OCEAN_INLINE auto bits_at(const Site& p) const { return policy.bits(planes.mask_bits(p)); }

  /// Moves the plane of vertical transports from the cell's bottom to its top, for this lateral outflow [m3 s-1].
  OCEAN_INLINE void apply_continuity(const Site& p, V outflow) const {
    const auto growth = [&] {
      return zero_unless(bits_at(p).has(cell_wet), thickness.dz * metrics.area_sigma_rate(p));
    };
    planes.vertical_transport.set(
        p, transport_through_top(planes.vertical_transport(p), Real(1), outflow, metrics.levels_move(), growth));
  }

  /// [s-1], at a corner.
  [[nodiscard]] OCEAN_INLINE V vorticity(const Site& p) const {
    return relative_vorticity<Rounding::fused>(
        metrics, [&](Axis a, const Site& q) { return planes.velocity[a](q); }, p,
        [&](Axis a) { return bits_at(p).has(has_shear + int{a}); });
  }

  /// The flux [m4 s-2] of the velocity along A up through the top of its cell.
  template <Axis A, class Scheme, class Masks, class Line>
  [[nodiscard]] OCEAN_INLINE V vertical_flux(const Site& p, const Masks& masks, const Line& line,
                                             bool stays_upwind) const {
    const V upward = vertical_transport_at_face<A, Scheme>(p, masks.bits_above.template order_limit<A>(cc));
    const V carried =
        Scheme::advected(line, upward, masks.bottom.order_limit(k, step.geometry.nz), [=] { return stays_upwind; });
    return zero_unless(masks.bottom.wet(k), upward * carried);
  }

  /// A net outflow [m4 s-2] from the cell around a velocity node, as an acceleration.
  [[nodiscard]] OCEAN_INLINE V per_volume(const FaceMetrics<V>& face, V outflow) const {
    return outflow * thickness.inverse_dz * face.inverse_area_sigma;
  }

 private:
  /// The volume flux [m3 s-1] up through the top of the velocity's cell, by a scheme's centred companion.
  template <Axis A, class Scheme, class OrderLimit>
  [[nodiscard]] OCEAN_INLINE V vertical_transport_at_face(const Site& p, const OrderLimit& order_limit) const {
    const Site low = previous<A>(p);
    if constexpr (Scheme::is_weno) {
      return Scheme::advecting(order_limit, line_from<A>(planes.vertical_transport, low));
    } else {
      const auto w = [&](int m) {
        return planes.vertical_transport(shifted<A>(low, m)) * metrics.inverse_area(cc, shifted<A>(low, m));
      };
      return metrics.area(face_node(A), p) * Scheme::advecting(order_limit, w);
    }
  }
};

}  // namespace ocean
