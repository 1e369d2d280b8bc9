#pragma once

#include <vector>

namespace ocean {

/// The filter of Shchepetkin and McWilliams (2005), for a nominal number of substeps that spans two steps.
/// Only the substeps with a weight are run: 21 of a nominal 30.
struct SubstepWeights {
  double fraction = 0;            ///< one substep over the step
  std::vector<double> average;    ///< of each substep in the new eta, U and V
  std::vector<double> transport;  ///< of each substep in the transport that carries tracers
};

inline SubstepWeights substep_weights(int nominal) {
  SubstepWeights weights;
  for (int m = 1; m <= nominal; ++m) {
    const double x = (2.0 * m / nominal) / (32.0 / 21);
    weights.average.push_back(x * x * (1 - x * x * x * x) - 0.18927 * x);
  }
  while (!weights.average.empty() && weights.average.back() <= 0) weights.average.pop_back();

  double total = 0;
  for (const double weight : weights.average) total += weight;
  double centroid = 0;
  for (std::size_t m = 0; m < weights.average.size(); ++m) {
    weights.average[m] /= total;
    centroid += static_cast<double>(m + 1) * weights.average[m];
  }
  weights.fraction = 1 / centroid;

  weights.transport.resize(weights.average.size());
  double remaining = 0;
  for (std::size_t m = weights.average.size(); m-- > 0;) {
    remaining += weights.average[m];
    weights.transport[m] = weights.fraction * remaining;
  }
  return weights;
}

}  // namespace ocean
