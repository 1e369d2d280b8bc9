#include "kernels/dynamics/tracers.hpp"

#include "kernels/options/with_order.hpp"

namespace ocean {

template <class Real>
void step_tracers(const TracerStep<Real>& step, std::span<const SteppedTracer<Real>> tracers) {
  with_order<2, 3, 4, 5, 6, 7, 8, 9>(step.scheme.order, [&](auto n) { launch_tracers<n.value>(step, tracers); });
}

template void step_tracers(const TracerStep<double>&, std::span<const SteppedTracer<double>>);
template void step_tracers(const TracerStep<float>&, std::span<const SteppedTracer<float>>);

}  // namespace ocean
