#pragma once

#include <numbers>

namespace ocean {

constexpr double radians(double angle_in_degrees) { return angle_in_degrees * (std::numbers::pi / 180); }
constexpr double degrees(double angle_in_radians) { return angle_in_radians * (180 / std::numbers::pi); }

}  // namespace ocean
