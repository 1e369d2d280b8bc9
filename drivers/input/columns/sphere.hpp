#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "grids/angles.hpp"
#include "grids/tripolar.hpp"

/// Points on the unit sphere, and directions there.
namespace ocean {

using Vector3 = std::array<double, 3>;

inline double dot(const Vector3& a, const Vector3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline Vector3 difference(const Vector3& a, const Vector3& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
inline double squared_chord(const Vector3& a, const Vector3& b) { return dot(difference(a, b), difference(a, b)); }

/// [radians]
inline double arc_between(const Vector3& a, const Vector3& b) {
  return 2 * std::asin(std::min(1.0, std::sqrt(squared_chord(a, b)) / 2));
}

inline Vector3 unit_vector(Position place) {
  const double longitude = radians(place.longitude);
  const double latitude = radians(place.latitude);
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude), std::sin(latitude)};
}

/// The vector may have any length.
inline Position position_of(const Vector3& vector) {
  return {degrees(std::atan2(vector[1], vector[0])), degrees(std::atan2(vector[2], std::hypot(vector[0], vector[1])))};
}

/// The plane that touches the sphere at a place.
class TangentPlane {
 public:
  explicit TangentPlane(Position place)
      : east_(unit_vector({place.longitude + 90, 0})), north_(unit_vector({place.longitude, place.latitude + 90})) {}

  /// The eastward and northward parts of a vector.
  [[nodiscard]] Heading parts(const Vector3& vector) const { return {dot(vector, east_), dot(vector, north_)}; }

 private:
  Vector3 east_;
  Vector3 north_;
};

}  // namespace ocean
