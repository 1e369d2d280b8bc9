#include "drivers/input/seawater.hpp"

#include <array>
#include <cmath>

namespace ocean {
namespace {

/// A coefficient [K] and the powers of SA / (40 g/kg), t / (40 degC) and p / (10^4 dbar) that it multiplies.
struct Term {
  std::size_t s, t, p;
  double coefficient;
};

// Least-squares fits to gsw.pt0_from_t - t and gsw.CT_from_pt - pt of GSW-Python, for 0 to 42 g/kg and -2.5 to 40 degC
// at the surface, narrowing to over 30 g/kg and under 6 degC at 11,000 dbar. Each is within 0.004 K there.
// clang-format off
constexpr std::array<Term, 15> adiabatic_cooling{{
    {0, 0, 1, 0.391824}, {0, 1, 1, -4.34999}, {0, 2, 1, 1.5961}, {0, 3, 1, -0.611406}, {1, 0, 1, -0.848781},
    {1, 1, 1, 0.997863}, {1, 2, 1, -0.340928}, {0, 0, 2, -1.36204}, {0, 1, 2, 1.90324}, {0, 2, 2, -0.532473},
    {1, 0, 2, 0.508631}, {1, 1, 2, -0.549568}, {0, 0, 3, 0.336419}, {0, 1, 3, -0.25087}, {1, 0, 3, -0.188752}}};
constexpr std::array<Term, 14> conservative_excess{{
    {0, 0, 0, 0.0136867}, {0, 1, 0, 2.25961}, {0, 2, 0, -0.560889}, {0, 3, 0, 0.355862}, {0, 4, 0, -0.0823686},
    {1, 0, 0, 0.137875}, {1, 1, 0, -2.90685}, {1, 2, 0, 0.745694}, {1, 3, 0, -0.232123}, {2, 0, 0, -0.168232},
    {2, 1, 0, 0.355007}, {2, 2, 0, -0.0911151}, {3, 0, 0, -0.00712801}, {3, 1, 0, -0.0477581}}};
// clang-format on

template <std::size_t count>
double sum_of(const std::array<Term, count>& terms, double salinity, double temperature, double pressure) {
  const auto powers = [](double x) { return std::array{1.0, x, x * x, x * x * x, x * x * x * x}; };
  const auto s = powers(salinity / 40);
  const auto t = powers(temperature / 40);
  const auto p = powers(pressure / 1e4);
  double sum = 0;
  for (const Term& term : terms) sum += term.coefficient * s[term.s] * t[term.t] * p[term.p];
  return sum;
}

/// East of a line from the Danish straits to the head of the Gulf of Bothnia, and clear of the White Sea.
bool is_in_baltic(Position place) {
  const double longitude = std::remainder(place.longitude, 360);
  const double west = place.latitude < 60 ? 9.5 : 16;
  return place.latitude > 53 && place.latitude < 66.2 && longitude > west && longitude < 31;
}

}  // namespace

double absolute_salinity(double practical_salinity, Position place) {
  constexpr double standard_ocean = 35.16504;                // [g kg-1], at a Practical Salinity of 35
  const double in_rivers = is_in_baltic(place) ? 0.087 : 0;  // [g kg-1], from Feistel et al. (2010)
  return in_rivers + (standard_ocean - in_rivers) / 35 * practical_salinity;
}

double potential_temperature(double in_situ, double salinity, double depth) {
  const double pressure = depth * (1.0065 + 2.25e-6 * depth);  // [dbar], to 0.5% at any latitude
  return in_situ + sum_of(adiabatic_cooling, salinity, in_situ, pressure);
}

double conservative_temperature(double potential, double salinity) {
  return potential + sum_of(conservative_excess, salinity, potential, 0);
}

}  // namespace ocean
