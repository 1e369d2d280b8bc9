#include "drivers/input/regrid/turned.hpp"

#include <array>
#include <utility>
#include <vector>

#include "drivers/input/columns/column_tables.hpp"
#include "drivers/input/columns/threads.hpp"
#include "drivers/input/derived.hpp"

namespace ocean {
namespace {

Heading grid_line(Axis axis, const Grid& grid, Location at, Count i, Count j) {
  const Heading x = x_heading(grid, at, i, j);
  return axis == X ? x : Heading{.east = -x.north, .north = x.east};
}

SharedSource or_zero(const SharedSource& part) { return part ? part : std::make_shared<ConstantSource>(0); }

}  // namespace

VectorPart eastward(SharedSource source) {
  return {std::move(source), [](auto&&... /*node*/) { return Heading{1, 0}; }};
}

VectorPart northward(SharedSource source) {
  return {std::move(source), [](auto&&... /*node*/) { return Heading{0, 1}; }};
}

VectorPart along_lines(Axis axis, SharedSource source) {
  return {std::move(source), [axis](const auto&... node) { return grid_line(axis, node...); }};
}

SharedSource along_grid_line(Axis axis, const VectorPart& first, const VectorPart& second) {
  using Cosines = std::vector<std::array<double, 2>>;
  const auto tables = std::make_shared<ColumnTables<Cosines>>();
  return derived({or_zero(first.source), or_zero(second.source)}, [=](const PartValues& parts) {
    const auto cosines = tables->on(parts.at, parts.box, [&] {
      Cosines table(parts.box.x.size() * parts.box.y.size());
      tabulate(parts.box, std::span(table), [&](Count i, Count j) {
        const Heading line = grid_line(axis, parts.grid, parts.at, i, j);
        const auto cosine = [&](const VectorPart& part) {
          const Heading heading = part.heading(parts.grid, parts.at, i, j);
          return line.east * heading.east + line.north * heading.north;
        };
        return std::array{cosine(first), cosine(second)};
      });
      return table;
    });
    for (std::size_t n = 0; n < parts.first.size();) {  // a level at a time
      for (const auto& [of_first, of_second] : *cosines) {
        parts.first[n] = of_first * parts.first[n] + of_second * parts.others[0][n];
        ++n;
      }
    }
  });
}

}  // namespace ocean
