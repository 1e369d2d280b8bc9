// Plankton in the case `gyre`. The arguments are further settings, as KEY=VALUE.
#include <algorithm>
#include <cmath>
#include <iostream>

#include "drivers/library/forcing.hpp"
#include "drivers/library/simulation.hpp"

/// Growth in light, which fades with depth and latitude, less a loss to grazing. It is the same code on CPUs and GPUs.
struct Growth {
  double rate;     // [s-1]
  double grazing;  // [s-1] at a concentration of 1

  template <class V>
  OCEAN_INLINE V operator()(const ocean::Place<V>& place) const {
    using Real = ocean::Scalar<V>;
    const V plankton = place.input(0);
    const V light = std::exp(place.z() / Real(100)) * (Real(1) - place.latitude() / Real(90));
    return (Real(rate) * light - Real(grazing) * plankton) * plankton;
  }
};

int main(int argc, char** argv) try {
  const ocean::Session session;
  ocean::Experiment experiment;
  experiment.base = "gyre";
  experiment.settings = {"tracers.passive=P", "time.duration=10d"};
  experiment.settings.insert(experiment.settings.end(), argv + 1, argv + argc);
  experiment.forcings = {ocean::make_forcing("P", {"P"}, Growth{1e-5, 2e-6})};

  ocean::Simulation simulation(experiment, session.world());
  simulation.set("P", [](double longitude, double /*latitude*/, double /*z*/) { return 0.1 + longitude / 600; });
  while (!simulation.reached_end()) simulation.step();
  simulation.save("plankton.nc", /*overwrite=*/true);

  const std::vector<double> plankton = simulation.read("P");
  if (session.world().rank() == 0) {
    std::cout << "After " << simulation.steps() << " steps the densest bloom is "
              << *std::max_element(plankton.begin(), plankton.end()) << ".\n";
  }
} catch (const std::exception& error) {
  std::cerr << "plankton: " << error.what() << '\n';
  return 1;
}
