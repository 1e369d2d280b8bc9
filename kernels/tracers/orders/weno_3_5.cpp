#include "kernels/tracers/tracer_kernel.hpp"

namespace ocean {

template void launch_tracers<3>(const TracerStep<double>&, std::span<const SteppedField<double>>);
template void launch_tracers<3>(const TracerStep<float>&, std::span<const SteppedField<float>>);
template void launch_tracers<5>(const TracerStep<double>&, std::span<const SteppedField<double>>);
template void launch_tracers<5>(const TracerStep<float>&, std::span<const SteppedField<float>>);

}  // namespace ocean
