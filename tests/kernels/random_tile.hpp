#pragma once

// One tile with a rough floor and random values in every node, halos included.

#include <gtest/gtest.h>

#include <random>

#include "core/scramble.hpp"
#include "grids/tile/tile_grid.hpp"
#include "kernels/dynamics/stepping.hpp"
#include "kernels/state/access.hpp"

namespace ocean::test {

class RandomTile {
  struct RoughFloor final : Source {
    void sample(Count /*record*/, const Grid& /*grid*/, Location /*at*/, const Box& box,
                std::span<double> values) const override {
      for (Count j = box.y.begin; j < box.y.end; ++j) {
        for (Count i = box.x.begin; i < box.x.end; ++i) {
          // The middle rows are deep and flat, so that some blocks take the path without masks.
          const double relief = j < 9 || j > 50 ? uniform_noise(static_cast<std::uint64_t>(j / 2 * 100 + i / 2)) : 0;
          values[static_cast<std::size_t>(box.offset(i, j, box.z.begin))] = -1200 + 3000 * std::max(relief - 0.5, 0.0);
        }
      }
    }
    [[nodiscard]] bool varies_with_depth() const override { return false; }
  };

 public:
  RandomTile(std::uint64_t seed, int halo, bool levels_move)
      : random_(seed),
        grid_{.nx = 21,
              .ny = 60,
              .z_faces = {-1200, -1000, -830, -680, -540, -420, -310, -220, -140, -80, -40, -15, 0},
              .south = -60,
              .north = 60},
        tile_(grid_, {.cells = grid_.nodes(ccc)}, &floor_, {halo, 2 * halo + 3}, levels_move, {.at_pole = 1.4e-4}) {
    if (levels_move) tile_.follow_surface(noise(ccc, 2, 3), noise(ccc, 2, 1e4));
  }

  [[nodiscard]] const Geometry<double>& geometry() const { return tile_.geometry(); }

  /// Uniform between -amplitude and amplitude. The tile keeps the field alive.
  Field<double> noise(Location at, int rank, double amplitude) {
    const Field<double> field = rank == 2 ? tile_.surface_field("test", at) : tile_.volume_field("test", at);
    std::vector<double> values(field.storage().size());
    std::uniform_real_distribution<double> uniform(-1, 1);
    for (double& value : values) value = amplitude * uniform(random_);
    field.storage().upload(values);
    return kept_.emplace_back(field);
  }

  Velocity<double> random_velocity() {
    return {{noise(fcc, 3, 0.5), noise(cfc, 3, 0.5)}, {noise(fcc, 2, 0.1), noise(cfc, 2, 0.1)}};
  }

  /// With terms from closures, and fluxes through the surface and the floor, that are about as large as advection.
  SteppedField<double> stepped(Location at, const Field<double>& history) {
    return {noise(at, 3, 0),
            history,
            {noise(at, 3, 1e-6), true},
            {ConditionKind::flux, noise(at, 2, 1e-4)},
            noise(at, 2, 1e-4)};
  }

  /// On the tile's own nodes, with 0 in land.
  [[nodiscard]] std::vector<double> values(const Field<double>& field) const {
    const Box box = grid_.nodes(ccc);
    std::vector<double> all(static_cast<std::size_t>(box.size()));
    const DeviceArray<double> packed("packed", all.size());
    pack_field<double>(geometry(), {field.data(), {}, node_of(field.at())}, box, packed.data());
    packed.download(all);
    return all;
  }

  /// Together the terms give `sum` to round-off.
  void expect_sum(const std::vector<Field<double>>& terms, const Field<double>& sum) const {
    std::vector<double> rest = values(sum);
    double scale = 0;
    for (const Field<double>& term : terms) {
      const std::vector<double> part = values(term);
      for (std::size_t n = 0; n < rest.size(); ++n) {
        rest[n] -= part[n];
        scale = std::max(scale, std::abs(part[n]));
      }
    }
    ASSERT_GT(scale, 0);
    for (std::size_t n = 0; n < rest.size(); ++n) ASSERT_LE(std::abs(rest[n]), 1e-14 * scale) << "at offset " << n;
  }

 private:
  std::mt19937_64 random_;
  RoughFloor floor_;
  Grid grid_;
  TileGrid<double> tile_;
  std::vector<Field<double>> kept_;
};

}  // namespace ocean::test
