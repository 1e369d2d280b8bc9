#pragma once

#include <array>

#include "drivers/model/processes/atmosphere.hpp"
#include "drivers/model/processes/catke.hpp"
#include "drivers/model/processes/custom_forcing.hpp"
#include "drivers/model/processes/drag.hpp"
#include "drivers/model/processes/freezing.hpp"
#include "drivers/model/processes/fresh_water_balance.hpp"
#include "drivers/model/processes/isopycnal_mixing.hpp"
#include "drivers/model/processes/lateral_diffusion.hpp"
#include "drivers/model/processes/lateral_viscosity.hpp"
#include "drivers/model/processes/leith_viscosity.hpp"
#include "drivers/model/processes/relaxation.hpp"
#include "drivers/model/processes/stratification.hpp"
#include "drivers/model/processes/surface_restoring.hpp"
#include "drivers/model/processes/vertical_mixing.hpp"

namespace ocean {

/// The processes that a config needs, out of these.
template <class... All>
class ProcessList {
 public:
  explicit ProcessList(const ModelConfig& config) : is_needed_{All::is_needed(config)...} {}

  /// Calls `use(process)` for each.
  template <class Use>
  void each(const Use& use) const {
    std::size_t n = 0;
    ((is_needed_.at(n++) ? use(All{}) : void()), ...);
  }

 private:
  std::array<bool, sizeof...(All)> is_needed_;
};

/// Each hook runs through them in this order, so a process finds the results of those before it. The order also sets
/// how tendencies are rounded.
using Processes =
    ProcessList<process::Drag, process::LateralViscosity, process::LeithViscosity, process::LateralDiffusion,
                process::Stratification, process::IsopycnalMixing, process::VerticalMixing, process::Atmosphere,
                process::FreshWaterBalance, process::Catke, process::Relaxation, process::SurfaceRestoring,
                process::Freezing, process::CustomForcing>;

}  // namespace ocean
