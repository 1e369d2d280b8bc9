#include "drivers/setup/surveys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/error.hpp"
#include "drivers/checkpoint/checksum.hpp"
#include "drivers/input/derived.hpp"
#include "grids/partition.hpp"

namespace ocean {
namespace {

constexpr Count columns_across = 12;

/// One of a few columns that are spread evenly over the grid.
Box lattice_column(const Grid& grid, Count n, Range levels) {
  const Count i = (2 * (n % columns_across) + 1) * grid.nx / (2 * columns_across);
  const Count j = (2 * (n / columns_across) + 1) * grid.ny / (2 * columns_across);
  return {{i, i + 1}, {j, j + 1}, levels};
}

/// Calls `use(patch, heights)` for this rank's share of the grid.
template <class Use>
void for_own_bottom(const SeaFloor& floor, const Communicator& world, const Use& use) {
  world.agree([&] { for_own_patches(floor.grid, world, [&](const Box& patch) { use(patch, floor.heights(patch)); }); });
}

bool is_impossible(double value, const Bounds& possible) { return value < possible.least || value > possible.most; }

InputError impossible(double value, const Quantity& quantity, const std::string& where) {
  const Bounds possible = quantity.possible.value();
  InputError error(
      fmt::format("{} has values such as {:g}, but it is in {} and lies between {:g} and {:g}. Check its units{}.",
                  where, value, quantity.units, possible.least, possible.most,
                  quantity.flux == Quantity::Flux::none
                      ? ""
                      : ": a total over each record's interval needs those of a total, such as J m-2 or m"));
  return error;
}

}  // namespace

double share_of_water_below(double z, const SeaFloor& floor, const Communicator& world) {
  const Grid& grid = floor.grid;
  const int first_above = grid.floor_level(z);
  if (first_above == 0) return 0;
  // In whole numbers, so that the sums are the same on any number of ranks.
  const double unit = grid.depth() * grid.spacing(ccc, grid.nx / 4, grid.ny / 2).area / 0x1p20;
  std::array<std::uint64_t, 2> volumes{};
  for_own_bottom(floor, world, [&](const Box& patch, const std::vector<double>& heights) {
    for (Count j = patch.y.begin; j < patch.y.end; ++j) {
      const double area = grid.spacing(ccc, patch.x.begin + patch.x.size() / 2, j).area / unit;
      for (const double height : std::span(heights).subspan(patch.offset(patch.x.begin, j, 0), patch.x.size())) {
        const double base = grid.z(ccf, grid.floor_level(height));
        volumes[0] += static_cast<std::uint64_t>(area * std::max(0.0, grid.z(ccf, first_above) - base));
        volumes[1] += static_cast<std::uint64_t>(area * -base);
      }
    }
  });
  world.sum(volumes);
  return static_cast<double>(volumes[0]) / static_cast<double>(std::max<std::uint64_t>(volumes[1], 1));
}

CutOff cut_off_floor(const SeaFloor& floor, const Communicator& world) {
  std::array<std::uint64_t, 2> columns{};  // cut off, and wet
  std::array<double, 1> deepest{};
  for_own_bottom(floor, world, [&](const Box& /*patch*/, const std::vector<double>& heights) {
    for (const double height : heights) {
      columns[0] += -height > (1 + 1e-6) * floor.grid.depth() ? 1 : 0;
      columns[1] += height < floor.top_centre() ? 1 : 0;
      deepest[0] = std::fmax(deepest[0], -height);
    }
  });
  world.sum(columns);
  world.max(deepest);
  return {static_cast<double>(columns[0]) / static_cast<double>(std::max<std::uint64_t>(columns[1], 1)), deepest[0]};
}

double bottom_checksum(const SeaFloor& floor, const Communicator& world) {
  const Grid& grid = floor.grid;
  Checksum sum;
  for_own_bottom(floor, world, [&](const Box& patch, std::vector<double> levels) {
    for (double& value : levels) value = static_cast<double>(grid.nz() - grid.floor_level(value));
    sum.add(grid.nodes(ccc), patch, levels, 0);
  });
  sum.sum_over_ranks(world);
  return sum.value();
}

bool is_same_everywhere(const Source& source, Location at, const Grid& grid, const Communicator& world) {
  constexpr double most_values_for_a_rank = 1e8;
  const Range levels{source.varies_with_depth() ? 0 : grid.nz() - 1, grid.nz()};
  if (static_cast<double>(grid.nx * grid.ny * levels.size()) > most_values_for_a_rank * world.size()) return false;
  std::vector<double> first(levels.size());
  source.sample(0, grid, at, lattice_column(grid, 0, levels), first);
  const auto departs = [&](const Box& box) {
    std::vector<double> values(box.size());
    source.sample(0, grid, at, box, values);
    for (Count n = 0; n < box.size(); ++n) {
      if (values[n] != first[n / (box.x.size() * box.y.size())]) return true;
    }
    return false;
  };
  for (Count n = 1; n < columns_across * columns_across; ++n) {
    if (departs(lattice_column(grid, n, levels))) return false;
  }
  std::array<std::uint64_t, 1> differs{};
  for_own_patches(grid, world, [&](const Box& patch) {
    if (differs[0] == 0 && departs({patch.x, patch.y, levels})) differs[0] = 1;
  });
  world.sum(differs);
  return differs[0] == 0;
}

SharedSource refusing_impossible(SharedSource source, const Quantity& quantity, std::function<std::string(Count)> where,
                                 SharedFloor floor) {
  return derived({std::move(source)},
                 [quantity, where = std::move(where), floor = std::move(floor)](const PartValues& part) {
                   // Maps are 0 in land.
                   const auto is_suspect = [possible = quantity.possible.value()](double value) {
                     return is_impossible(value, possible) && value != 0;
                   };
                   if (std::ranges::none_of(part.first, is_suspect)) return;
                   const std::vector<double> bottoms = floor->heights(part.box);
                   for (std::size_t n = 0; n < part.first.size(); ++n) {
                     const Count k = part.box.z.begin + static_cast<Count>(n / bottoms.size());
                     const bool is_wet = bottoms[n % bottoms.size()] < part.grid.z(ccc, k);
                     if (is_wet && is_suspect(part.first[n]))
                       throw impossible(part.first[n], quantity, where(part.record));
                   }
                 });
}

void try_columns(const Source& source, double time, const Quantity& quantity, const std::string& where,
                 const SeaFloor& floor, const Communicator& world) {
  const Grid& grid = floor.grid;
  std::array<std::uint64_t, 2> counts{};  // possible, and not
  std::array<double, 1> highest{-HUGE_VAL};
  world.agree([&] {
    const Range mine = even_part({0, columns_across * columns_across}, world.size(), world.rank());
    for (Count n = mine.begin; n < mine.end; ++n) {
      const Box column = lattice_column(grid, n, {grid.nz() - 1, grid.nz()});
      if (!(floor.heights(column).front() < floor.top_centre())) continue;
      double value = 0;
      sample_at_time(source, time, grid, quantity.at, column, {&value, 1});
      ++counts[is_impossible(value, quantity.possible.value()) ? 1 : 0];
      highest[0] = std::fmax(highest[0], value);
    }
  });
  world.sum(counts);
  world.max(highest);
  if (counts[0] == 0 && counts[1] > 0) throw impossible(highest[0], quantity, where);
}

}  // namespace ocean
