#include "kernels/tracers/tracer_kernel.hpp"

namespace ocean {

template void launch_tracers<7>(const TracerStep<double>&, std::span<const SteppedField<double>>);
template void launch_tracers<7>(const TracerStep<float>&, std::span<const SteppedField<float>>);
template void launch_tracers<9>(const TracerStep<double>&, std::span<const SteppedField<double>>);
template void launch_tracers<9>(const TracerStep<float>&, std::span<const SteppedField<float>>);

}  // namespace ocean
