#include "kernels/dynamics/momentum.hpp"

#include "kernels/dynamics/fused/momentum_launch.hpp"
#include "kernels/options/with_order.hpp"

namespace ocean {

template <class Real>
void step_momentum(const MomentumStep<Real>& step) {
  const MomentumScheme& scheme = step.scheme;
  if (scheme.form == MomentumForm::flux) {
    with_order<2, 3, 4, 5, 6, 7, 8, 9>(scheme.order, [&](auto n) { launch_momentum<FluxForm<n.value>>(step); });
  } else if (scheme.order == 2) {
    launch_momentum<VectorInvariant>(step);
  } else if (scheme.vorticity_order != scheme.order) {
    launch_momentum<WenoVectorInvariant<9, 5>>(step);
  } else {
    with_order<3, 5, 7, 9>(scheme.order, [&](auto n) { launch_momentum<WenoVectorInvariant<n.value, n.value>>(step); });
  }
}

template void step_momentum(const MomentumStep<double>&);
template void step_momentum(const MomentumStep<float>&);

}  // namespace ocean
