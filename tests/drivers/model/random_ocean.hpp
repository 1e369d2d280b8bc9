#pragma once

// Small seeded oceans for property tests, and ways to look at them.

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "drivers/model/model.hpp"

namespace ocean::test {

using NodeFunction = std::function<double(Count i, Count j, Count k)>;

/// A source that is a function of the global indices.
SharedSource from_indices(NodeFunction function);

/// Uniform in [0, 1), and the same for the same arguments.
double noise(std::uint64_t seed, Count i, Count j, Count k);

/// mean + amplitude * (noise - 1/2)
SharedSource noisy(std::uint64_t seed, double mean, double amplitude);

/// One node's value of a source.
double value_of(const Source& source, const Grid& grid, Location at, Count i, Count j, Count k);

/// Periodic, with stretched levels, TEOS-10, WENO5, a passive tracer "c" and a noisy state, on a flat bottom.
/// Its buffers are checked.
ModelConfig noisy_ocean(std::uint64_t seed, Count nx = 19, Count ny = 14, Count nz = 7);

/// Adds a rough floor, with shelves, pits and islands.
void add_bathymetry(ModelConfig& config, std::uint64_t seed);

/// Makes the grid tripolar, with land around its poles. It needs an even nx, and vector-invariant momentum.
void make_tripolar(ModelConfig& config);

/// A noisy ocean over rough bathymetry, with random schemes, walls, conditions, drag, stepper, coordinate, closures and
/// weather. Successive seeds run through every advection scheme.
ModelConfig random_ocean(std::uint64_t seed, Count nx = 20, Count ny = 15, Count nz = 7);

inline constexpr double stable_dt = 600;

std::unique_ptr<Model> run(const ModelConfig& config, int steps);

/// A field's values on all its nodes.
struct WholeField {
  Box nodes;
  std::vector<double> values;

  double operator()(Count i, Count j, Count k = 0) const {
    return values[static_cast<std::size_t>(nodes.offset(i, j, k))];
  }
  /// In size; NaN if any value is.
  [[nodiscard]] double largest() const;
};

using Snapshot = std::map<std::string, WholeField>;

/// Every field of a model that runs on one rank.
Snapshot snapshot(Model& model);

void write_fields(Model& model, const Snapshot& from, const std::vector<FieldRole>& roles);

/// Sets every field that a restart needs, and resumes.
void restore(Model& model, const Snapshot& from, const Clock& clock);

/// Each field of `expected` is within `tolerance` of its largest value. It names the first node that is not.
testing::AssertionResult agree(const Snapshot& actual, const Snapshot& expected, double tolerance = 0);

/// The sum over wet cells of volume times `tracer`, or of the volume [m3] if that is empty. The fold's row counts half.
double content(const ModelConfig& config, const Snapshot& state, const std::string& tracer = {});

/// The sum over wet columns of area times a function [m2], likewise.
double over_surface(const ModelConfig& config, const std::function<double(Count i, Count j)>& function);

int floor_of(const ModelConfig& config, Count i, Count j);

}  // namespace ocean::test
