#include "kernels/momentum/flux_form.hpp"
#include "kernels/momentum/momentum_kernel.hpp"

namespace ocean {

template void launch_momentum<FluxForm<double, 7>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<float, 7>>(const MomentumStep<float>&);
template void launch_momentum<FluxForm<double, 9>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<float, 9>>(const MomentumStep<float>&);

}  // namespace ocean
