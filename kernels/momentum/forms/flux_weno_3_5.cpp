#include "kernels/momentum/flux_form.hpp"
#include "kernels/momentum/momentum_kernel.hpp"

namespace ocean {

template void launch_momentum<FluxForm<double, 3>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<float, 3>>(const MomentumStep<float>&);
template void launch_momentum<FluxForm<double, 5>>(const MomentumStep<double>&);
template void launch_momentum<FluxForm<float, 5>>(const MomentumStep<float>&);

}  // namespace ocean
