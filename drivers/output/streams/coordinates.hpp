#pragma once

#include "core/netcdf/file.hpp"
#include "drivers/output/storage/storage.hpp"
#include "grids/grid.hpp"

/// The grid in a stream's file, by the CF and SGRID conventions, with the names of a state file.
namespace ocean {

void define_coordinates(const netcdf::File& file, const Grid& grid, const Box& cells);
/// SGRID's description of the staggering.
void define_topology(const netcdf::File& file, const Grid& grid, const Box& cells);
/// The coordinates that have one dimension.
void write_axes(const netcdf::File& file, const Grid& grid, const Box& cells);
/// Collective. Those that have two: the areas, and a tripolar grid's positions.
void write_maps(const OutputFile& file, const Grid& grid, const Box& cells, Storage& storage);

/// These give a variable the attributes that tie it to its nodes.
void place_on_grid(const netcdf::Attributes& variable, const Grid& grid, Location at);
void place_on_topology(const netcdf::Attributes& variable, Location at);

}  // namespace ocean
