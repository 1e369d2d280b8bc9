#pragma once

#include <vector>

#include "drivers/input/regrid/file_grid.hpp"

/// How much of each cell of a longitude-latitude map lies in a cell of the model.
namespace ocean {

/// The part of one of the file's columns or rows that lies in a cell.
struct Share {
  std::size_t index = 0;
  double weight = 0;
};

/// For a latitude-longitude grid. They sum to 1. Beyond the end of an axis, its last cell stands in.
std::vector<Share> column_shares(const FileAxis& axis, const Grid& grid, Count i);
std::vector<Share> row_shares(const FileAxis& axis, const Grid& grid, Count j);

/// For any grid. Appends the cells, with weights that sum to 1.
void add_overlaps(const FileAxes& axes, const Grid& grid, Count i, Count j, std::vector<Tap>& taps);

}  // namespace ocean
