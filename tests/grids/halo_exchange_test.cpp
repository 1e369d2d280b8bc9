#include "grids/halo/halo_exchange.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "grids/images.hpp"
#include "tests/grids/random_layout.hpp"

namespace ocean {
namespace {

using test::pick;

/// Random fields on a layout, whose values name their node, and an exchange of them.
template <class Real>
class Trial {
 public:
  Trial(std::mt19937& random, const test::RandomLayout& layout, const Communicator& world)
      : layout_(layout), specs_(random_specs(random)), exchange_(layout.grid, layout.partition, world, specs_) {}

  /// Each round has other values, in other memory.
  void start(int round) {
    round_ = round;
    std::vector<Field<Real>> fields;
    for_each_field([&](const Box& cells, const ExchangedField& spec) {
      const auto nx = static_cast<int>(cells.x.size());
      const auto ny = static_cast<int>(cells.y.size());
      const Field<Real> field("test", Layout::of(nx, ny, spec.levels, spec.width + 1));
      field.storage().upload(values(field.layout(), cells, spec, false));
      fields.push_back(field);
    });
    fields_ = fields;
    std::vector<const Field<Real>*> pointers;
    pointers.reserve(fields_.size());
    for (const Field<Real>& field : fields_) pointers.push_back(&field);
    exchange_.start(pointers);
  }

  void finish_and_check() {
    exchange_.finish();
    auto field = fields_.begin();
    for_each_field([&](const Box& cells, const ExchangedField& spec) {
      std::vector<Real> found(field->storage().size());
      field->storage().download(found);
      EXPECT_TRUE(found == values(field->layout(), cells, spec, true))
          << "tile at " << cells.x.begin << ", " << cells.y.begin << ", width " << spec.width;
      ++field;
    });
  }

 private:
  static constexpr Real untouched = 0.5;

  static std::vector<ExchangedField> random_specs(std::mt19937& random) {
    std::vector<ExchangedField> specs(pick(random, 1, 3));
    for (ExchangedField& spec : specs) {
      const int width = pick(random, 0, pick(random, 0, 5) == 0 ? 30 : 6);
      spec = {{pick(random, 0, 1) == 1, pick(random, 0, 1) == 1}, pick(random, 0, 1) == 1, pick(random, 1, 3), width};
    }
    return specs;
  }

  template <class Visit>
  void for_each_field(const Visit& visit) const {
    for (const Tile& tile : layout_.partition.local) {
      for (const ExchangedField& spec : specs_) visit(tile.cells, spec);
    }
  }

  /// A field's whole allocation, before or after the exchange.
  [[nodiscard]] std::vector<Real> values(const Layout& memory, const Box& cells, const ExchangedField& spec,
                                         bool exchanged) const {
    const auto holds = [](const Box& box, const Original& n) { return box.x.contains(n.i) && box.y.contains(n.j); };
    const std::vector<Tile>& tiles = layout_.partition.tiles;
    std::vector<Real> all(memory.size(), untouched);
    for (int j = -spec.width; j < memory.ny + spec.width; ++j) {
      for (int i = -spec.width; i < memory.nx + spec.width; ++i) {
        const Original here{cells.x.begin + i, cells.y.begin + j};
        const Original original = original_node(layout_.grid, spec.at, here.i, here.j);
        const bool filled =
            exchanged && std::any_of(tiles.begin(), tiles.end(), [&](auto& t) { return holds(t.cells, original); });
        if (!filled && !holds(cells, here)) continue;
        const Original source = filled ? original : here;
        const Count sign = source.mirrored && spec.is_vector ? -1 : 1;
        for (int k = 0; k < spec.levels; ++k) {
          const Count name = (((round_ * 3 + (&spec - specs_.data())) * 3 + k) * 200 + source.j) * 50 + source.i;
          all[memory.origin() + memory.index(i, j, k)] = static_cast<Real>(sign * name);
        }
      }
    }
    return all;
  }

  const test::RandomLayout& layout_;
  std::vector<ExchangedField> specs_;
  HaloExchange<Real> exchange_;
  std::vector<Field<Real>> fields_;
  Count round_ = 0;
};

TEST(HaloExchangeOnRanks, GivesEveryNodeItsOriginalWithTwoExchangesUnderWay) {
  const Communicator world;
  for (unsigned seed = 0; seed < 80; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    test::RandomLayout layout = test::random_layout(random, world);
    if (seed % 2 == 1) layout.partition = test::random_rectangles(random, layout.grid, world.size(), world.rank());
    Trial<double> outer(random, layout, world);
    Trial<float> inner(random, layout, world);
    for (int round = 0; round < 2; ++round) {
      outer.start(round);
      inner.start(round);
      inner.finish_and_check();
      outer.finish_and_check();
    }
    outer.start(0);  // and is dropped unfinished
  }
}

TEST(HaloExchange, LeavesZerosPositiveAcrossTheFold) {
  const Grid grid{.nx = 8, .ny = 6, .z_faces{-1, 0}, .tripolar = NorthPoles{}};
  const Communicator alone = Communicator::alone();
  HaloExchange<double> exchange(grid, make_partition(grid, {}, nullptr, alone), alone, {{fcc, true, 1, 2}});
  const Field<double> land("land", Layout::of(8, 6, 1, 2));
  exchange.start(std::vector{&land});
  exchange.finish();
  std::vector<double> values(land.storage().size());
  land.storage().download(values);
  EXPECT_TRUE(std::none_of(values.begin(), values.end(), [](double value) { return std::signbit(value); }));
}

TEST(Routes, SendOneMessageANeighbourAmongThousandsOfRanks) {
  const Grid grid{.nx = 128 * Count{768}, .ny = 64 * Count{768}, .z_faces{-1, 0}};
  Partition partition = make_partition(grid, {128, 64}, nullptr, Communicator::alone());
  int rank = 0;
  for (Tile& tile : partition.tiles) tile.rank = rank++;

  const Routes routes(grid, partition, 4096, {{fcc, true, 64, 4}, {cfc, true, 64, 4}}, sizeof(double));

  ASSERT_EQ(routes.sends().size(), 8);
  EXPECT_EQ(routes.receives().size(), 8);
  EXPECT_EQ(buffer_bytes(routes.sends()), sizeof(double) * 2 * 64 * (776 * 776 - 768 * 768));
}

}  // namespace
}  // namespace ocean
