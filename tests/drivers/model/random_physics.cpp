#include "tests/drivers/model/random_physics.hpp"

#include <random>

namespace ocean::test {
namespace {

void add_closures(ModelConfig& config, const std::function<bool()>& is_chosen) {
  const auto maybe = [&](double value) { return is_chosen() ? value : 0; };
  Closures& closures = config.closures;
  closures = {.laplacian = {maybe(2e4), maybe(5e3)},
              .biharmonic = {maybe(1e14), maybe(1e14)},
              .vertical = {maybe(1e-2), maybe(1e-3)},
              .smagorinsky = {maybe(0.2), maybe(1)},
              .reference_spacing = maybe(5e5)};
  if (is_chosen()) closures.convective_adjustment = {.convective = {0.1, 1}};
  if (is_chosen()) closures.isopycnal = {.skew = 1e4, .symmetric = maybe(2e4)};
  config.parameters["closures.leith.laplacian"] = maybe(1.5);
  if (!is_chosen()) return;
  closures.catke.emplace();
  config.tracers.insert(config.tracers.begin() + 2, "e");
  config.fields["e"].initial = noisy(11, 4e-5, 1e-4);
}

}  // namespace

void add_random_closures(ModelConfig& config, std::uint64_t seed) {
  std::mt19937_64 random(~seed);
  add_closures(config, [&] { return random() % 2 == 0; });
}

void add_every_closure(ModelConfig& config) {
  add_closures(config, [] { return true; });
}

void add_atmosphere(ModelConfig& config, std::uint64_t seed) {
  const auto map = [&](double least, double most) {
    return from_indices(
        [=, own = ++seed](Count i, Count j, Count) { return least + (most - least) * noise(own, i, j, 99); });
  };
  config.atmosphere = {.weather = {map(-8, 12), map(-10, 10), map(10, 22), map(0.006, 0.01), map(98e3, 102e3),
                                   map(100, 300), map(275, 325), map(0, 1e-4)}};
  config.fields["S"].is_diluted = config.coordinate == VerticalCoordinate::z_star;
}

}  // namespace ocean::test
