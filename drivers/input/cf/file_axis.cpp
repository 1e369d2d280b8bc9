#include "drivers/input/cf/file_axis.hpp"

#include <algorithm>
#include <cmath>

namespace ocean {
namespace {

/// As a part of the spacing: published coordinates are often rounded to Float32.
constexpr double same_point = 1e-4;

/// How many of the rising values are at or below a place. Most axes are even, so the first guess is usually right.
std::size_t count_up_to(const std::vector<double>& values, double place) {
  const double share = (place - values.front()) / (values.back() - values.front());
  if (share >= 0 && share < 1) {
    const auto guess = static_cast<std::size_t>(share * static_cast<double>(values.size() - 1));
    if (values[guess] <= place && place < values[guess + 1]) return guess + 1;
  }
  return static_cast<std::size_t>(std::ranges::upper_bound(values, place) - values.begin());
}

}  // namespace

bool FileAxis::is_even() const {
  const double spacing = (points.back() - points.front()) / static_cast<double>(size() - 1);
  const auto is_uneven = [&](double a, double b) { return std::abs(b - a - spacing) > 0.01 * spacing; };
  return std::ranges::adjacent_find(points, is_uneven) == points.end();
}

Bracket FileAxis::bracket(double place) const {
  const auto above = static_cast<std::uint32_t>(count_up_to(points, place));
  const auto last = static_cast<std::uint32_t>(size() - 1);
  Bracket found;
  if (above > 0 && above <= last) {
    found = {above - 1, above, (place - points[above - 1]) / (points[above] - points[above - 1])};
  } else if (goes_round) {
    found = {last, 0, (place + (above == 0 ? 360 : 0) - points[last]) / (points[0] + 360 - points[last])};
  } else {
    found.lower = std::min(above, last);
  }
  if (found.weight < same_point) return {found.lower, found.lower, 0};
  return found.weight > 1 - same_point ? Bracket{found.upper, found.upper, 0} : found;
}

std::size_t FileAxis::cell(double place) const {
  return std::clamp<std::size_t>(count_up_to(edges, place), 1, size()) - 1;
}

double FileAxis::nearest_turn(double longitude) const {
  return longitude - 360 * std::floor((longitude - (edges.front() + edges.back()) / 2) / 360 + 0.5);
}

}  // namespace ocean
