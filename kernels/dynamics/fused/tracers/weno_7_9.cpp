#include "kernels/dynamics/fused/tracer_kernel.hpp"

namespace ocean {

template void launch_tracers<7>(const TracerStep<double>&, std::span<const SteppedTracer<double>>);
template void launch_tracers<7>(const TracerStep<float>&, std::span<const SteppedTracer<float>>);
template void launch_tracers<9>(const TracerStep<double>&, std::span<const SteppedTracer<double>>);
template void launch_tracers<9>(const TracerStep<float>&, std::span<const SteppedTracer<float>>);

}  // namespace ocean
