#include "drivers/input/regrid/mesh.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "drivers/input/columns/point_tree.hpp"

namespace ocean {
namespace {

/// As a part of a cell: published coordinates are often rounded to Float32.
constexpr double same_point = 1e-3;
/// Where the mesh overlaps itself, the nearest point need not be a corner of the cell that holds a place.
constexpr std::size_t points_tried = 6;

double cross(Heading a, Heading b) { return a.east * b.north - a.north * b.east; }

/// Where the origin lies in a quadrilateral, from 0 to 1 along each side, by Newton's method. Corners are ordered (y,
/// x).
std::optional<std::array<double, 2>> place_within(const std::array<Heading, 4>& corner) {
  const auto between = [](Heading a, Heading b, double share) {
    return Heading{a.east + share * (b.east - a.east), a.north + share * (b.north - a.north)};
  };
  const auto from = [](Heading a, Heading b) { return Heading{b.east - a.east, b.north - a.north}; };
  double x = 0.5;
  double y = 0.5;
  for (int iteration = 0; iteration < 12; ++iteration) {
    const Heading low = between(corner[0], corner[1], x);
    const Heading high = between(corner[2], corner[3], x);
    const Heading miss = between(low, high, y);
    const Heading along_x = between(from(corner[0], corner[1]), from(corner[2], corner[3]), y);
    const Heading along_y = from(low, high);
    const double dx = cross(miss, along_y) / cross(along_x, along_y);
    const double dy = cross(along_x, miss) / cross(along_x, along_y);
    x -= dx;
    y -= dy;
    if (!(std::abs(x - 0.5) < 2 && std::abs(y - 0.5) < 2)) break;
    if (std::abs(dx) + std::abs(dy) > 1e-9) continue;
    if (std::max(std::abs(x - 0.5), std::abs(y - 0.5)) > 0.5 + same_point) break;
    const auto snapped = [](double share) {
      return std::abs(share - 0.5) > 0.5 - same_point ? std::round(share) : share;
    };
    return std::array{snapped(x), snapped(y)};
  }
  return std::nullopt;
}

/// NaN for the points without a position. NEMO gives those of tiles that it has left out 0 or -1 for both angles.
std::vector<Vector3> read_points(const PointPositions& positions) {
  const std::vector<double> longitudes = all_values(positions.longitude);
  const std::vector<double> latitudes = all_values(positions.latitude);
  const auto is_same = [&](std::size_t a, std::size_t b) {
    return b < latitudes.size() && latitudes[a] == latitudes[b] && longitudes[a] == longitudes[b];
  };
  std::vector<Vector3> points(longitudes.size());
  for (std::size_t n = 0; n < points.size(); ++n) {
    const bool is_blank = longitudes[n] == latitudes[n] && (is_same(n, n - 1) || is_same(n, n + 1));
    const bool is_known = std::abs(latitudes[n]) <= 90.01 && std::isfinite(longitudes[n]) && !is_blank;
    points[n] = unit_vector({longitudes[n], is_known ? latitudes[n] : std::nan("")});
  }
  return points;
}

PointTree tree_of(const std::vector<Vector3>& points) {
  std::vector<PointTree::Point> known;
  for (Count n = 0; n < std::ssize(points); ++n) {
    if (!std::isnan(points[n][0])) known.push_back({points[n], n});
  }
  return PointTree(std::move(known));
}

class Mesh final : public FileGrid {
 public:
  explicit Mesh(const PointPositions& positions)
      : points_(read_points(positions)),
        nx_(positions.longitude.dimensions().back().size),
        ny_(std::ssize(points_) / nx_),
        tree_(tree_of(points_)) {
    std::vector<double> spacings;
    Count closing_rows = 0;
    Count open_rows = 0;
    for (Count j = 0; j < ny_; ++j) {
      const double across_seam = arc_between(at(0, j), at(nx_ - 1, j));
      const double beside_seam = arc_between(at(0, j), at(1, j));
      if (is_known(0, j) && is_known(nx_ - 1, j)) ++(across_seam < 2 * beside_seam ? closing_rows : open_rows);
      for (Count i = 0; i < nx_ && j > 0; i += nx_ / 16 + 1) {
        if (is_known(i, j) && is_known(i, j - 1)) spacings.push_back(degrees(arc_between(at(i, j), at(i, j - 1))));
      }
    }
    if (spacings.empty()) throw InputError(fmt::format("{} holds no positions.", positions.latitude.where()));
    std::ranges::sort(spacings);
    spacing_ = spacings[spacings.size() / 2];
    goes_round_ = nx_ > 3 && closing_rows > open_rows;
  }

  [[nodiscard]] Position position(std::size_t i, std::size_t j) const override {
    return position_of(points_[j * nx_ + i]);
  }

  [[nodiscard]] double area(std::size_t i, std::size_t j) const override {
    const Vector3 x = step(X, static_cast<Count>(i), static_cast<Count>(j));
    const Vector3 y = step(Y, static_cast<Count>(i), static_cast<Count>(j));
    return std::sqrt(std::max(0.0, dot(x, x) * dot(y, y) - dot(x, y) * dot(x, y)));
  }
  [[nodiscard]] double rows_per_degree() const override { return 1 / spacing_; }

  [[nodiscard]] std::optional<Tap> cell_at(Position place) const override {
    const Vector3 here = unit_vector(place);
    const PointTree::Point nearest = tree_.nearest(here).front();
    const Count i = nearest.number % nx_;
    const Count j = nearest.number / nx_;
    const double diagonal = dot(step(X, i, j), step(X, i, j)) + dot(step(Y, i, j), step(Y, i, j));
    return squared_chord(here, nearest.place) <= diagonal ? std::optional(tap(i, j, 1)) : std::nullopt;
  }

  void add_bilinear(Position place, std::vector<Tap>& taps) const override {
    const TangentPlane plane(place);
    const Vector3 here = unit_vector(place);
    for (const PointTree::Point& near : tree_.nearest(here, points_tried)) {
      if (dot(near.place, here) <= 0) break;  // on the far side of the globe
      for (Count quarter = 0; quarter < 4; ++quarter) {
        if (add_corners(plane, near.number % nx_ - quarter % 2, near.number / nx_ - quarter / 2, taps)) return;
      }
    }
    if (const auto cell = cell_at(place)) taps.push_back(*cell);
  }

  [[nodiscard]] Heading line_at(Axis axis, Position place) const override {
    std::vector<Tap> taps;
    add_bilinear(place, taps);
    const TangentPlane plane(place);
    Heading sum{0, 0};
    for (const Tap& corner : taps) {
      const Heading line = plane.parts(step(axis, corner.i, corner.j));
      sum = {sum.east + corner.weight * line.east, sum.north + corner.weight * line.north};
    }
    const double length = std::hypot(sum.east, sum.north);
    return length > 0 ? Heading{sum.east / length, sum.north / length} : Heading{0, 0};
  }

 private:
  [[nodiscard]] const Vector3& at(Count i, Count j) const { return points_[j * nx_ + (i + nx_) % nx_]; }
  [[nodiscard]] bool is_known(Count i, Count j) const {
    return (goes_round_ || Range{0, nx_}.contains(i)) && Range{0, ny_}.contains(j) && !std::isnan(at(i, j)[0]);
  }
  [[nodiscard]] Tap tap(Count i, Count j, double weight) const {
    return {static_cast<std::uint32_t>((i + nx_) % nx_), static_cast<std::uint32_t>(j), weight};
  }

  /// From one point to the next along an axis. It does not cross the seam, where columns may repeat.
  [[nodiscard]] Vector3 step(Axis axis, Count i, Count j) const {
    const Count di = axis == X ? 1 : 0;
    const Count dj = 1 - di;
    const Count back = i >= di && is_known(i - di, j - dj) ? 1 : 0;
    const Count ahead = i + di < nx_ && is_known(i + di, j + dj) ? 1 : 0;
    Vector3 chord = difference(at(i + ahead * di, j + ahead * dj), at(i - back * di, j - back * dj));
    for (double& part : chord) part /= static_cast<double>(std::max<Count>(back + ahead, 1));
    return chord;
  }

  /// Of the cell whose first corner is (i, j), if it holds the place at which the plane touches the sphere.
  bool add_corners(const TangentPlane& plane, Count i, Count j, std::vector<Tap>& taps) const {
    std::array<Heading, 4> corners;
    for (Count n = 0; n < 4; ++n) {
      if (!is_known(i + n % 2, j + n / 2)) return false;
      corners[n] = plane.parts(at(i + n % 2, j + n / 2));
    }
    const auto within = place_within(corners);
    for (Count n = 0; within && n < 4; ++n) {
      const auto [x, y] = *within;
      const double weight = (n % 2 == 0 ? 1 - x : x) * (n / 2 == 0 ? 1 - y : y);
      if (weight > 0) taps.push_back(tap(i + n % 2, j + n / 2, weight));
    }
    return within.has_value();
  }

  std::vector<Vector3> points_;
  Count nx_;
  Count ny_;
  PointTree tree_;
  double spacing_ = 0;  ///< the median between rows [degrees]
  bool goes_round_ = false;
};

}  // namespace

SharedFileGrid read_mesh(const PointPositions& positions) { return std::make_shared<Mesh>(positions); }

}  // namespace ocean
