#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "drivers/input/cf/axes.hpp"
#include "drivers/input/columns/sphere.hpp"

namespace ocean {

/// A point of a map, along its rising axes, and its share in some value.
struct Tap {
  std::uint32_t i = 0;
  std::uint32_t j = 0;
  double weight = 1;
};

/// Where the points of a map lie: on meridians and parallels, or on a curvilinear mesh. Threads may share it.
class FileGrid {
 public:
  virtual ~FileGrid() = default;

  [[nodiscard]] virtual Position position(std::size_t i, std::size_t j) const = 0;
  /// Of a point's cell, on the unit sphere.
  [[nodiscard]] virtual double area(std::size_t i, std::size_t j) const = 0;
  /// Typically.
  [[nodiscard]] virtual double rows_per_degree() const = 0;

  /// The point whose cell holds a place. A regular grid's last cells reach on for ever; a mesh's do not.
  [[nodiscard]] virtual std::optional<Tap> cell_at(Position place) const = 0;
  /// Appends the points around a place, or none if it is outside. A place on a point gets that point alone.
  virtual void add_bilinear(Position place, std::vector<Tap>& taps) const = 0;
  /// The way that the X or Y lines run at a place.
  [[nodiscard]] virtual Heading line_at(Axis axis, Position place) const = 0;
};

using SharedFileGrid = std::shared_ptr<const FileGrid>;

SharedFileGrid make_file_grid(const FileAxes& axes);

}  // namespace ocean
