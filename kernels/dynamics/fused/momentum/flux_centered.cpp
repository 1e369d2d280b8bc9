#include "kernels/dynamics/advection/flux_form.hpp"
#include "kernels/dynamics/fused/momentum_kernel.hpp"

namespace ocean {

template void launch_momentum<FluxForm<2>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<2>>(const MomentumStep<float>&);
template void launch_momentum<FluxForm<4>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<4>>(const MomentumStep<float>&);
template void launch_momentum<FluxForm<6>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<6>>(const MomentumStep<float>&);
template void launch_momentum<FluxForm<8>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<8>>(const MomentumStep<float>&);

}  // namespace ocean
