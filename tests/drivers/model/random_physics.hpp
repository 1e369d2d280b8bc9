#pragma once

// Closures and an atmosphere for the oceans of random_ocean.hpp. They are strong, but stable for its grids and step.

#include "tests/drivers/model/random_ocean.hpp"

namespace ocean::test {

/// Each with even odds. The ocean needs buoyancy.
void add_random_closures(ModelConfig& config, std::uint64_t seed);
void add_every_closure(ModelConfig& config);

/// Noisy weather, both stable and unstable. The ocean needs T and S.
void add_atmosphere(ModelConfig& config, std::uint64_t seed);

}  // namespace ocean::test
