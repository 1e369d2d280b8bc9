#include "kernels/dynamics/advection/flux_form.hpp"
#include "kernels/dynamics/fused/momentum_kernel.hpp"

namespace ocean {

template void launch_momentum<FluxForm<7>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<7>>(const MomentumStep<float>&);
template void launch_momentum<FluxForm<9>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<9>>(const MomentumStep<float>&);

}  // namespace ocean
