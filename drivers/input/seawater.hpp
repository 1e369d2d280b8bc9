#pragma once

#include "grids/grid.hpp"

/// From what instruments and other models give to the variables of TEOS-10. Temperatures are in degC.
namespace ocean {

/// [g kg-1]: Reference Salinity, with the Baltic's own relation. The rest of the anomaly needs an atlas. It is under
/// 0.03 g/kg outside the Black Sea.
double absolute_salinity(double practical_salinity, Position place);

/// `salinity` is Absolute Salinity [g kg-1], and `depth` is in metres.
double potential_temperature(double in_situ, double salinity, double depth);
double conservative_temperature(double potential, double salinity);

}  // namespace ocean
