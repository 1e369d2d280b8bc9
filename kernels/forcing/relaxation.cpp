#include "kernels/forcing/relaxation.hpp"

#include "core/loops/block.hpp"
#include "kernels/forcing/forcing_terms.hpp"

namespace ocean {
namespace {

template <class Real>
struct Force {
  Geometry<Real> geometry;
  FieldView<Real> field;
  Forcing<Real> forcing;
  Tendency<Real> tendency;

  template <class V>
  OCEAN_INLINE void operator()(const Point<V>& p) const {
    const Land<Real> land(geometry);
    if (!any(land.wet(field.node, p))) return;
    tendency.add(p, forcing_term(forcing, field, land, p));
  }
};

}  // namespace

template <class Real>
void apply_forcing(const Geometry<Real>& geometry, const FieldView<Real>& field, const Forcing<Real>& forcing,
                   const Tendency<Real>& tendency) {
  for_each_point<Real>("forcing", geometry.strides, geometry.cells, 0, geometry.nz,
                       Force<Real>{geometry, field, forcing, tendency});
}

template void apply_forcing(const Geometry<double>&, const FieldView<double>&, const Forcing<double>&,
                            const Tendency<double>&);
template void apply_forcing(const Geometry<float>&, const FieldView<float>&, const Forcing<float>&,
                            const Tendency<float>&);

}  // namespace ocean
