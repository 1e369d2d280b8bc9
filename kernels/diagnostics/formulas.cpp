#include "kernels/diagnostics/formulas.hpp"

#include "core/loops/scalar_loops.hpp"
#include "kernels/diagnostics/row_sums.hpp"
#include "kernels/formulas/equation_of_state.hpp"
#include "kernels/formulas/forcing_terms.hpp"
#include "kernels/formulas/operators.hpp"
#include "kernels/state/stored_value.hpp"

namespace ocean {
namespace measure {
namespace {

template <class Real, class Seawater>
struct MixedLayerIn {
  Seawater seawater;
  ActiveTracers<Real> tracers;
  Real threshold;  ///< of buoyancy [m s-2]
};

/// The formulas at one open node. Without levels, p is on the top one.
template <class Real>
struct At {
  using Site = Point<Real>;

  const Geometry<Real>& geometry;
  Site p;
  double share;  ///< of the column that counts
  Land<Real> land{geometry};
  Metrics<Real> metrics{geometry};

  [[nodiscard]] OCEAN_INLINE double area() const { return share * metrics.area(cc, p); }
  [[nodiscard]] OCEAN_INLINE int floor() const { return land.first_level(FirstLevel::open, cc, p); }

  template <class F>
  [[nodiscard]] OCEAN_INLINE double integral(const F& per_volume) const {
    double sum = 0;
    for (int k = floor(); k < geometry.nz; ++k) sum += double{geometry.levels[k].dz} * per_volume(p.on_level(k));
    return sum * area() * metrics.stretch(cc, p);
  }

  template <Axis A>
  [[nodiscard]] OCEAN_INLINE Real velocity(const Velocities<Real>& velocities, const Site& q) const {
    return velocity_at<A>(velocities.along[A], land, q);
  }

  OCEAN_INLINE double operator()(const StoredField<Real>& field) const {
    return stored_value(geometry, field, p.i, p.j, p.k);
  }

  OCEAN_INLINE double operator()(const Vorticity<Real>& in) const {
    const auto along_x = [&](const Site& q) {
      return metrics.template spacing<X>(fc, q) * velocity<X>(in.velocities, q);
    };
    const auto along_y = [&](const Site& q) {
      return metrics.template spacing<Y>(cf, q) * velocity<Y>(in.velocities, q);
    };
    return (diff_to_face<X>(along_y, p) - diff_to_face<Y>(along_x, p)) * metrics.inverse_area(ff, p);
  }

  OCEAN_INLINE double operator()(const VelocityAlong<Real>& in) const {
    const Real u = mean_to_center<X>([&](const Site& q) { return velocity<X>(in.velocities, q); }, p);
    const Real v = mean_to_center<Y>([&](const Site& q) { return velocity<Y>(in.velocities, q); }, p);
    return u * p.read_2d(in.direction[X]) + v * p.read_2d(in.direction[Y]);
  }

  template <class Seawater>
  OCEAN_INLINE double operator()(const MixedLayerIn<Real, Seawater>& in) const {
    const auto buoyancy = [&](const Site& q) {
      return in.seawater.buoyancy(q.read(in.tracers.values[0]), q.read(in.tracers.values[1]), Real(0));
    };
    Real above = buoyancy(p);
    const Real base = above - in.threshold;
    for (int k = p.k - 1; k >= floor(); --k) {
      const Real here = buoyancy(p.on_level(k));
      const Level<Real>& upper = geometry.levels[k + 1];
      if (here < base) return (upper.dz_face * (above - base) / (above - here) - upper.z) * metrics.stretch(cc, p);
      above = here;
    }
    return p.read_2d(geometry.depth[cc]) * metrics.stretch(cc, p);
  }

  OCEAN_INLINE double operator()(const LayerTransport<Real>& in) const {
    return double{velocity_at<Y>(in.v, land, p)} * metrics.template section<Y>(p) * geometry.levels[p.k].dz;
  }

  OCEAN_INLINE double operator()(const ColumnTransport<Real>& in) const {
    return double{p.read_2d(in.transport)} * metrics.template spacing<Y>(fc, p);
  }

  OCEAN_INLINE double operator()(const Volume<Real>& in) const {
    return area() * (double{p.read_2d(geometry.depth[cc])} + p.read_2d(in.eta));
  }

  OCEAN_INLINE double operator()(const Content<Real>& in) const {
    return integral([&](const Site& q) { return q.read(in.tracer); });
  }

  OCEAN_INLINE double operator()(const KineticEnergy<Real>& in) const {
    const auto u_squared = [&](const Site& q) { return square(velocity<X>(in.velocities, q)); };
    const auto v_squared = [&](const Site& q) { return square(velocity<Y>(in.velocities, q)); };
    return integral(
        [&](const Site& q) { return (mean_to_center<X>(u_squared, q) + mean_to_center<Y>(v_squared, q)) / 2; });
  }

  OCEAN_INLINE double operator()(const Throughput<Real>& in) const { return area() * p.read_2d(in.flux); }

  OCEAN_INLINE double operator()(const Restored<Real>& in) const {
    return -area() * restoring_flux(in.restoring, p, p.read(in.tracer));
  }

  OCEAN_INLINE double operator()(const Forced<Real>& in) const {
    return integral([&](const Site& q) { return forcing_term(in.forcing, in.tracer, land, q); });
  }

  OCEAN_INLINE double operator()(const AdvectedIn<Real>& in) const {
    const auto flux_x = [&](const Site& q) { return metrics.template spacing<Y>(fc, q) * q.read_2d(in.carrying[X]); };
    const auto flux_y = [&](const Site& q) { return metrics.template spacing<X>(cf, q) * q.read_2d(in.carrying[Y]); };
    double sinking = diff_to_center<X>(flux_x, p) + diff_to_center<Y>(flux_y, p);
    if (in.swelling != nullptr) sinking += p.read_2d(in.swelling) * p.read_2d(geometry.depth[cc]);
    const Real inside = p.read(in.tracer);
    return share * sinking * (inside + top_ghost(in.top, geometry, cc, p, inside)) / 2;
  }

  OCEAN_INLINE double operator()(const Shortfall<Real>& in) const {
    return integral([&](const Site& q) { return max(in.least - q.read(in.tracer), Real(0)); });
  }

  OCEAN_INLINE double operator()(const Recorded& in) const { return in.values[p.j * geometry.cells.i_end + p.i]; }
};

template <class Real, class Inputs>
struct Accumulate {
  Geometry<Real> geometry;
  Inputs inputs;
  Nodes nodes;
  Accumulation into;

  OCEAN_INLINE void operator()(const Point<Real>& node) const {
    double& sum = into.sums[nodes.box.offset(node.i, node.j, node.k)];
    const Point<Real> p = nodes.has_levels ? node : node.on_level(geometry.nz - 1);
    if (!Land<Real>(geometry).open(nodes.node, p.on_level(min(p.k, geometry.nz - 1)))) {
      if (!into.adds) sum = into.land;
      return;
    }
    const double term = into.weight * At<Real>{geometry, p, p.j == nodes.fold_row ? 0.5 : 1.0}(inputs);
    sum = into.adds ? sum + term : term;
  }
};

template <class Real>
struct Launch {
  const Geometry<Real>& geometry;
  const Nodes& nodes;
  const Accumulation& into;

  template <class Inputs>
  void operator()(const Inputs& inputs) const {
    for_each_in_box("diagnostic", geometry, nodes.box, Accumulate<Real, Inputs>{geometry, inputs, nodes, into});
  }

  void operator()(const MixedLayerDepth<Real>& in) const {
    const auto threshold = static_cast<Real>(0.03 * in.seawater.gravity / in.seawater.reference_density);
    with_seawater<Real>(in.seawater, [&](auto seawater) {
      (*this)(MixedLayerIn<Real, decltype(seawater)>{seawater, in.tracers, threshold});
    });
  }
};

struct SumRow {
  const double* values;
  Count length;
  RowSum* sums;

  OCEAN_INLINE void operator()(Count row) const {
    RowSum total;
    for (Count n = row * length; n < (row + 1) * length; ++n) {
      if (std::isnan(values[n])) continue;
      total.sum += values[n];
      ++total.wet_nodes;
    }
    sums[row] = total;
  }
};

}  // namespace

template <class Real>
void accumulate(const Geometry<Real>& geometry, const Formula<Real>& formula, const Nodes& nodes,
                const Accumulation& into) {
  std::visit(Launch<Real>{geometry, nodes, into}, formula);
}

template void accumulate<double>(const Geometry<double>&, const Formula<double>&, const Nodes&, const Accumulation&);
template void accumulate<float>(const Geometry<float>&, const Formula<float>&, const Nodes&, const Accumulation&);

}  // namespace measure

void sum_rows(const double* values, Count length, Count rows, RowSum* sums) {
  for_each_index("row sums", rows, measure::SumRow{values, length, sums});
}

}  // namespace ocean
