#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>

#include "core/scramble.hpp"
#include "drivers/input/coasts/coasts.hpp"
#include "drivers/input/coasts/relief.hpp"
#include "drivers/input/columns/places.hpp"
#include "drivers/input/formula_source.hpp"
#include "drivers/input/regrid/regridded.hpp"
#include "drivers/input/regrid/turned.hpp"
#include "grids/angles.hpp"
#include "tests/support/scratch_folder.hpp"

namespace ocean {
namespace {

using Function = std::function<double(double longitude, double latitude)>;

/// A function at the centres of an even grid over the whole sphere, read back from a file.
SharedSeries world_map(Count nx, Count ny, const Function& function) {
  const test::ScratchFolder folder;
  const Grid grid{.nx = nx, .ny = ny, .south = -90, .north = 90};
  std::vector<double> x(nx);
  std::vector<double> y(ny);
  std::vector<double> values;
  for (Count i = 0; i < nx; ++i) x[i] = grid.position(ccc, i, 0).longitude;
  for (Count j = 0; j < ny; ++j) y[j] = grid.position(ccc, 0, j).latitude;
  for (const double latitude : y) {
    for (const double longitude : x) values.push_back(function(longitude, latitude));
  }
  const auto file = netcdf::File::create(folder / "map.nc", netcdf::Format::classic_64bit_offset);
  file.add_dimension({"lon", nx});
  file.add_dimension({"lat", ny});
  const std::vector variables{file.add_variable("lon", {"lon"}), file.add_variable("lat", {"lat"}),
                              file.add_variable("map", {"lat", "lon"})};
  file.end_definitions();
  variables[0].write({{0, nx}}, x);
  variables[1].write({{0, ny}}, y);
  variables[2].write({{0, ny}, {0, nx}}, values);
  file.close();
  return std::make_shared<MapSeries>(std::vector<std::filesystem::path>{folder / "map.nc"}, "map",
                                     MapSeries::Options{});
}

SharedSource interpolated(const SharedSeries& map, const Grid& grid, const SharedSource& bottom = nullptr) {
  const SharedFileGrid file_grid = make_file_grid(map->axes());
  return std::make_shared<RegriddedMap>(TimedSeries{map}, Regridding{file_grid, bilinear_stencil(file_grid, grid),
                                                                     std::make_shared<SeaFloor>(grid, bottom)});
}

SharedSource regridded_bottom(const SharedSeries& map, const Grid& grid, int basins, const Communicator& world) {
  const SharedFileGrid file_grid = make_file_grid(map->axes());
  const Coasts coasts{.isthmuses = std::make_shared<Isthmuses>(*map, file_grid, grid), .basins = basins};
  return shape_coasts(mean_relief(map, file_grid, grid), coasts, grid, world).heights;
}

std::vector<double> sampled(const Source& source, const Grid& grid, Location at, const Box& box) {
  std::vector<double> values(box.size());
  source.sample(0, grid, at, box, values);
  return values;
}

const Grid regular{.nx = 37, .ny = 23, .z_faces = {-100, -50, 0}, .west = -33, .east = 327};
const Grid tripolar{.nx = 72, .ny = 40, .z_faces = {-100, -50, 0}, .tripolar = NorthPoles{}};

TEST(PointTree, FindsTheNearestPoints) {
  std::mt19937 random(1);
  const auto anywhere = [&] {
    return unit_vector({static_cast<double>(random() % 360), static_cast<double>(random() % 181) - 90});
  };
  std::vector<PointTree::Point> points(300);
  for (Count n = 0; n < std::ssize(points); ++n) points[n] = {anywhere(), n};
  const PointTree tree(points);
  for (int trial = 0; trial < 100; ++trial) {
    const Vector3 here = anywhere();
    std::ranges::sort(points, {}, [&](const PointTree::Point& point) {
      return std::pair{squared_chord(point.place, here), point.number};
    });
    const auto number = &PointTree::Point::number;
    ASSERT_TRUE(std::ranges::equal(tree.nearest(here, 4), std::span(points).first(4), {}, number, number));
  }
}

TEST(Places, EachCentreLiesInItsOwnColumn) {
  for (const Grid& grid : {regular, tripolar}) {
    for (Count column = 0; column < grid.nx * grid.ny; ++column) {
      const GridPoint point = grid_point(grid, centre_of(grid, column));
      ASSERT_EQ(column_number(grid, static_cast<Count>(point.x), static_cast<Count>(point.y)),
                column_number(grid, column % grid.nx, column / grid.nx));
    }
  }
}

TEST(Places, AStraitTakesTheShortWayAcrossTheSeamAndTheFold) {
  for (const auto& [grid, from, to] :
       {std::tuple{regular, Position{320, 3}, Position{-25, 12}}, {tripolar, {160, 84}, {340, 84}}}) {
    const std::vector<Count> columns = columns_between(grid, from, to);
    ASSERT_GT(columns.size(), 2);
    EXPECT_LT(columns.size(), 9);
    for (std::size_t n = 1; n < columns.size(); ++n) {
      EXPECT_LT(
          degrees(arc_between(unit_vector(centre_of(grid, columns[n - 1])), unit_vector(centre_of(grid, columns[n])))),
          10);
    }
  }
}

TEST(Regridding, InterpolatesToSecondOrderAcrossTheSeam) {
  const Function wave = [](double x, double y) { return std::cos(radians(x)) * std::cos(radians(y)); };
  const SharedSource source = interpolated(world_map(72, 36, wave), regular);
  const std::vector<double> values = sampled(*source, regular, fcc, {{0, 37}, {0, 23}});
  for (Count n = 0; n < std::ssize(values); ++n) {
    const Position node = regular.position(fcc, n % 37, n / 37);
    ASSERT_NEAR(values[n], wave(node.longitude, node.latitude), 2 * std::pow(radians(5), 2) / 8);
  }
}

TEST(Regridding, GivesANodeTheSameValueInAnyBox) {
  std::mt19937 random(2);
  const Function patchy = [&](double, double) { return random() % 3 == 0 ? -1.0 * (random() % 100) : std::nan(""); };
  for (const Grid& grid : {regular, tripolar}) {
    const Box all{{0, grid.nx}, {0, grid.ny}};
    const SharedSource bottom =
        regridded_bottom(world_map(300, 70, [&](double, double) { return 20.0 - static_cast<double>(random() % 100); }),
                         grid, 30, Communicator::alone());
    const SharedSeries map = world_map(300, 70, patchy);
    const std::vector<std::function<SharedSource()>> makers{
        [&] { return interpolated(map, grid, bottom); },
        [&] { return regridded_bottom(map, grid, 3, Communicator::alone()); }};
    for (const auto& make : makers) {
      const SharedSource source = make();
      const std::vector<double> whole = sampled(*make(), grid, ccc, all);
      for (int trial = 0; trial < 20; ++trial) {
        const auto i = static_cast<Count>(random() % grid.nx);
        const auto j = static_cast<Count>(random() % grid.ny);
        ASSERT_EQ(sampled(*source, grid, ccc, {{i, i + 1}, {j, j + 1}})[0], whole[all.offset(i, j, 0)]);
      }
    }
  }
}

TEST(Regridding, GivesThreadsTheSameValuesAsOneRowAtATime) {
  const Grid grid{.nx = 240, .ny = 101, .z_faces = {-100, -50, 0}, .tripolar = NorthPoles{}};
  const Function wave = [](double x, double y) { return y > 60 ? std::nan("") : std::sin(radians(3 * x + y)); };
  const auto geography = std::make_shared<Geography>();
  const SharedSource formula = std::make_shared<FormulaSource>("sind(lon) * lat + z * noise", "", true, 1,
                                                               std::make_shared<double>(0), geography);
  // The map is wider than a block, and ends in a short one.
  const SharedSource turned =
      along_grid_line(X, eastward(formula), northward(interpolated(world_map(700, 37, wave), grid)));
  const Box all = grid.nodes(fcc);
  const std::vector<double> whole = sampled(*turned, grid, fcc, all);
  for (Count j = 0; j < grid.ny; ++j) {
    const std::vector<double> row = sampled(*turned, grid, fcc, {all.x, {j, j + 1}, {1, 2}});
    ASSERT_TRUE(std::ranges::equal(row, std::span(whole).subspan(all.offset(0, j, 1), grid.nx))) << j;
  }
}

TEST(FileAxis, FindsTheCellOfAPlaceHoweverUnevenItIs) {
  std::mt19937 random(4);
  for (const double unevenness : {0.0, 0.1, 50.0}) {
    FileAxis axis{.edges = {-7}};
    for (int n = 0; n < 60; ++n) {
      axis.edges.push_back(axis.edges.back() + 0.1 + unevenness * std::generate_canonical<double, 32>(random));
      axis.points.push_back(std::midpoint(axis.edges[n], axis.edges[n + 1]));
    }
    for (std::size_t n = 0; n < axis.size(); ++n) {
      ASSERT_EQ(axis.cell(axis.edges[n]), n);
      ASSERT_EQ(axis.cell(std::nextafter(axis.edges[n + 1], -1e9)), n);
      ASSERT_EQ(axis.bracket(axis.points[n]).lower, n);
    }
    EXPECT_EQ(axis.cell(-1e9), 0);
    EXPECT_EQ(axis.cell(1e9), axis.size() - 1);
  }
}

TEST(RegriddingOnRanks, AreaMeansKeepTheVolumeOfTheOcean) {
  std::mt19937 random(3);
  double volume = 0;
  const Grid fine{.nx = 100, .ny = 45, .south = -90, .north = 90};
  const SharedSeries map = world_map(100, 45, [&](double, double latitude) {
    const double height = -60.0 - static_cast<double>(random() % 1000);
    if (std::abs(latitude) < 74) volume += height * fine.spacing(ccc, 0, static_cast<Count>((latitude + 90) / 4)).area;
    return height;
  });
  Grid grid = regular;
  grid.south = -74;
  grid.north = 74;
  const auto means = sampled(*regridded_bottom(map, grid, 1, Communicator()), grid, ccc, {{0, 37}, {0, 23}});
  double regridded = 0;
  for (Count n = 0; n < std::ssize(means); ++n) regridded += means[n] * grid.spacing(ccc, n % 37, n / 37).area;
  EXPECT_NEAR(regridded / volume, 1, 1e-12);
}

TEST(RegriddingOnRanks, RemovesLakes) {
  const Function sea_and_lake = [](double x, double y) { return y < 0 || (x < 40 && y > 40) ? -100 : 10; };
  const auto in_lake = [&](const Grid& grid, int basins) {
    const auto bottom = regridded_bottom(world_map(36, 18, sea_and_lake), grid, basins, Communicator());
    return sampled(*bottom, grid, ccc, {{1, 2}, {grid.ny - 2, grid.ny - 1}})[0];
  };
  const Grid finer{.nx = 150, .ny = 70, .z_faces = {-100, 0}};
  EXPECT_EQ(in_lake(finer, 1), 0);
  EXPECT_EQ(in_lake(finer, 2), -100);
}

TEST(Regridding, BasinsJoinAcrossTheSeamAndTheFoldButNotAtCorners) {
  const Grid grid{.nx = 8, .ny = 4, .tripolar = NorthPoles{}};
  const auto after_draining = [&](std::string rows) {
    WetMask wet(grid, Communicator::alone(), [&](const Box& /*whole*/) {
      std::vector<bool> bits(rows.size());
      std::transform(rows.begin(), rows.end(), bits.begin(), [](char cell) { return cell == '~'; });
      return bits;
    });
    EXPECT_EQ(drain_lakes(grid, wet, 1).size(), 1);
    for (Count n = 0; n < std::ssize(rows); ++n) rows[n] = wet(n) ? '~' : '.';
    return rows;
  };
  // clang-format off
  EXPECT_EQ(after_draining("~~.....~"
                           ".~..~..."
                           ".~...~~."
                           ".~....~."), "~~.....~"
                                        ".~......"
                                        ".~...~~."
                                        ".~....~.");
  // clang-format on
}

TEST(RegriddingOnRanks, AWetMaskHasTheRunsAndTheCoastOfItsColumns) {
  const Grid grid{.nx = 200, .ny = 70};
  const auto is_wet = [&](Count i, Count j) {
    return i >= 0 && i < grid.nx && j >= 0 && j < grid.ny && scrambled(j * grid.nx + i) % 9 != 0;
  };
  const WetMask wet(grid, Communicator(), [&](const Box& patch) {
    std::vector<bool> bits(patch.size());
    for (Count n = 0; n < patch.size(); ++n)
      bits[n] = is_wet(patch.x.begin + n % patch.x.size(), patch.y.begin + n / patch.x.size());
    return bits;
  });
  std::vector<Count> coast;
  for (Count j = 0; j < grid.ny; ++j) {
    std::vector<Range> runs;
    for (Count i = 0; i < grid.nx; ++i) {
      if (!is_wet(i, j)) continue;
      if (!is_wet(i - 1, j)) runs.push_back({i, i});
      ++runs.back().end;
      if (!(is_wet(i - 1, j) && is_wet(i + 1, j) && is_wet(i, j - 1) && is_wet(i, j + 1)))
        coast.push_back(j * grid.nx + i);
    }
    ASSERT_EQ(wet.runs(j), runs);
  }
  EXPECT_EQ(wet.coast(), coast);
}

TEST(Regridding, TurnsAVectorToTheTripolarGridLines) {
  // The gradient of a function on the sphere, whose part along a grid line is that function's slope there.
  const auto height = [](Position p) { return std::cos(radians(p.latitude)) * std::sin(radians(p.longitude)); };
  const SharedSource east =
      interpolated(world_map(360, 180, [](double x, double) { return std::cos(radians(x)); }), tripolar);
  const SharedSource north = interpolated(
      world_map(360, 180, [](double x, double y) { return -std::sin(radians(y)) * std::sin(radians(x)); }), tripolar);
  const Box nodes{{3, 33}, {1, 39}};
  for (const auto& [axis, at] : {std::pair{X, fcc}, {Y, cfc}}) {
    const std::vector<double> along =
        sampled(*along_grid_line(axis, eastward(east), northward(north)), tripolar, at, nodes);
    for (Count j = nodes.y.begin; j < nodes.y.end; ++j) {
      for (Count i = nodes.x.begin; i < nodes.x.end; ++i) {
        const double rise = height(tripolar.position(ccc, i, j)) -
                            height(tripolar.position(ccc, i - (axis == X ? 1 : 0), j - (axis == Y ? 1 : 0)));
        const Spacing spacing = tripolar.spacing(at, i, j);
        ASSERT_NEAR(along[nodes.offset(i, j, 0)], rise * tripolar.radius / (axis == X ? spacing.dx : spacing.dy), 5e-3);
      }
    }
  }
}

}  // namespace
}  // namespace ocean
