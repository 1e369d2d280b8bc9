#include "drivers/settings/rows/rows.hpp"

namespace ocean {

using enum ValueType;

// clang-format off
std::vector<Setting> time_rows() {
  return {
    {"time.stepper", choice, "", "ab2", "Adams-Bashforth, or split third-order Runge-Kutta.", {}, {"ab2", "rk3"}},
    {"time.chi", number, "", "0.1", "Off-centring of \"ab2\".", {-0.5, 1}},
    {"time.step", duration, "s", "auto", "\"auto\" is a fixed step within the stability limits; \"adaptive\", for "
     "\"rk3\", also follows the flow and the stratification.", positive, {"auto", "adaptive"}},
    {"time.max_step", duration, "s", "1d", "The longest step that \"auto\" and \"adaptive\" may take.", positive},
    {"time.steps", integer, "", "100", "Stop after this many steps from the start of the simulation.", step_counts, {},
     {"duration"}},
    {"time.duration", period, "s", "", "Stop at this model time, with a shorter last step if need be. Whole years are "
     "the calendar's.", non_negative,
     {}, {"steps"}},
    {"time.start", text, "", "auto", "The date at which model time is 0. \"auto\" is a checkpoint's, the beginning "
     "of dated forcing, the last record of a dated initial state, or else 2000-01-01.", {}, {"auto"}},
    {"time.calendar", choice, "", "auto", "\"auto\" is that of the forcing, or else \"proleptic_gregorian\".", {},
     {"auto", "proleptic_gregorian", "standard", "gregorian", "julian", "noleap", "365_day", "all_leap", "360_day"}},
    {"time.wave_speed", number, "m s-1", "auto", "The fastest internal wave that the step must allow for; \"auto\" "
     "estimates it from the initial state.", non_negative, {"auto"}},
    {"time.flow_speed", number, "m s-1", "auto", "Likewise the fastest current.", non_negative, {"auto"}},
    {"time.formula_interval", duration, "s", "step", "Formulas of t are evaluated this often, on the host, and "
     "interpolated in between. Lengthen it on large grids.", positive, {"step"}},

    {"free_surface.substeps", integer, "", "auto", "Nominal number of barotropic substeps, which span two steps; "
     "\"auto\" takes it from the Courant number.", {5, 2000}, {"auto"}},
    {"free_surface.courant", number, "", "0.7", "Courant number of surface waves in a substep, for whichever of the "
     "step and the substeps is \"auto\".", {0.01, 0.95}},
  };
}
// clang-format on

}  // namespace ocean
