#include "kernels/momentum/flux_form.hpp"
#include "kernels/momentum/momentum_kernel.hpp"

namespace ocean {

template void launch_momentum<FluxForm<double, 2>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<float, 2>>(const MomentumStep<float>&);
template void launch_momentum<FluxForm<double, 4>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<float, 4>>(const MomentumStep<float>&);
template void launch_momentum<FluxForm<double, 6>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<float, 6>>(const MomentumStep<float>&);
template void launch_momentum<FluxForm<double, 8>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<float, 8>>(const MomentumStep<float>&);

}  // namespace ocean
