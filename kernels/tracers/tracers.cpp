#include "kernels/tracers/tracers.hpp"

#include "kernels/options/with_order.hpp"

namespace ocean {

template <class Real>
void step_tracers(const TracerStep<Real>& step, std::span<const SteppedField<Real>> tracers) {
  with_order<2, 3, 4, 5, 6, 7, 8, 9>(step.scheme.order, [&](auto n) { launch_tracers<n.value>(step, tracers); });
}

template void step_tracers(const TracerStep<double>&, std::span<const SteppedField<double>>);
template void step_tracers(const TracerStep<float>&, std::span<const SteppedField<float>>);

}  // namespace ocean
