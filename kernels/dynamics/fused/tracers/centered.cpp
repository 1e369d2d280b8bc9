#include "kernels/dynamics/fused/tracer_kernel.hpp"

namespace ocean {

template void launch_tracers<2>(const TracerStep<double>&, std::span<const SteppedTracer<double>>);
template void launch_tracers<2>(const TracerStep<float>&, std::span<const SteppedTracer<float>>);
template void launch_tracers<4>(const TracerStep<double>&, std::span<const SteppedTracer<double>>);
template void launch_tracers<4>(const TracerStep<float>&, std::span<const SteppedTracer<float>>);
template void launch_tracers<6>(const TracerStep<double>&, std::span<const SteppedTracer<double>>);
template void launch_tracers<6>(const TracerStep<float>&, std::span<const SteppedTracer<float>>);
template void launch_tracers<8>(const TracerStep<double>&, std::span<const SteppedTracer<double>>);
template void launch_tracers<8>(const TracerStep<float>&, std::span<const SteppedTracer<float>>);

}  // namespace ocean
