#pragma once

#include <optional>
#include <vector>

#include "core/netcdf/file.hpp"
#include "drivers/input/cf/calendar.hpp"

namespace ocean {

/// Between two instants [s].
struct Interval {
  double begin = 0;
  double end = 0;

  [[nodiscard]] double length() const { return end - begin; }
};

struct TimeAxis {
  struct Record {
    double stamp = 0;                ///< an instant [s]
    std::optional<Interval> bounds;  ///< of a mean or an accumulation
    Count stored = 0;                ///< its index in the file

    /// A mean stands for the middle of its interval, wherever its stamp is.
    [[nodiscard]] double when() const { return bounds ? (bounds->begin + bounds->end) / 2 : stamp; }
  };

  std::vector<Record> records;           ///< in rising order
  std::optional<std::size_t> dimension;  ///< its place among the variable's dimensions; none for a scalar
  Calendar calendar = Calendar::standard;
  bool is_climatology = false;  ///< the file says that its year repeats
  bool holds_means = false;     ///< by `cell_methods`, with or without bounds
};

/// Empty if the variable has no time coordinate, or one with a single value that is no date.
std::optional<TimeAxis> read_time_axis(const netcdf::Variable& variable);

}  // namespace ocean
