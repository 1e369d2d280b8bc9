#pragma once

#include <functional>
#include <string>

#include "core/parallel/communicator.hpp"
#include "drivers/input/columns/sea_floor.hpp"
#include "drivers/setup/quantity.hpp"

/// Looks at sources over the model's grid. Each rank takes its share, and those with a communicator are collective.
namespace ocean {

/// The share of the ocean's volume in cells whose centres lie below a height [m].
double share_of_water_below(double z, const SeaFloor& floor, const Communicator& world);

struct CutOff {
  double share = 0;    ///< of the wet columns
  double deepest = 0;  ///< [m]
};
/// The part of the bottom that lies below the grid's deepest face.
CutOff cut_off_floor(const SeaFloor& floor, const Communicator& world);

/// Of the number of wet levels in each column, as checkpoints hold it.
double bottom_checksum(const SeaFloor& floor, const Communicator& world);

/// Whether every column has the same values. False also if the grid is too large to tell quickly.
bool is_same_everywhere(const Source& source, Location at, const Grid& grid, const Communicator& world);

/// The source, but sampling it throws InputError at a value in water that is beyond the quantity's possible ones.
/// The message starts with `where` of the record.
SharedSource refusing_impossible(SharedSource source, const Quantity& quantity, std::function<std::string(Count)> where,
                                 SharedFloor floor);
/// Samples a few columns at a model time [s], and throws that error if all of the wet ones are impossible.
void try_columns(const Source& source, double time, const Quantity& quantity, const std::string& where,
                 const SeaFloor& floor, const Communicator& world);

}  // namespace ocean
