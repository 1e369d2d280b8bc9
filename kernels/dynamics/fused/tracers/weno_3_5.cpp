#include "kernels/dynamics/fused/tracer_kernel.hpp"

namespace ocean {

template void launch_tracers<3>(const TracerStep<double>&, std::span<const SteppedTracer<double>>);
template void launch_tracers<3>(const TracerStep<float>&, std::span<const SteppedTracer<float>>);
template void launch_tracers<5>(const TracerStep<double>&, std::span<const SteppedTracer<double>>);
template void launch_tracers<5>(const TracerStep<float>&, std::span<const SteppedTracer<float>>);

}  // namespace ocean
