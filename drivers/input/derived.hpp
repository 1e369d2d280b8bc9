#pragma once

#include <functional>
#include <span>
#include <vector>

#include "grids/source.hpp"

/// Sources that are made from others.
namespace ocean {

/// The values of each part on some nodes. The result goes in place of the first part's.
struct PartValues {
  const Grid& grid;
  Location at;
  const Box& box;
  std::span<double> first;
  std::span<const std::vector<double>> others;
  Count record = 0;  ///< of the result, and so of a part if no other varies in time
};

/// A function of the parts at each node. It has a record whenever one of them has, so a sum is exact at all times.
/// It varies with depth if one of the first `deciding_depth` parts does. `combine` may be called by several threads.
SharedSource derived(std::vector<SharedSource> parts, std::function<void(const PartValues&)> combine,
                     std::size_t deciding_depth = 2);

/// factor * source + addend, where null stands for nothing.
SharedSource scaled(double factor, SharedSource source, SharedSource addend = nullptr);

/// The source at one moment, for all time. `moment` is not called until the result is sampled.
SharedSource snapshot(SharedSource source, std::function<RecordBlend()> moment);

/// Like `Source::sample`, at a model time [s].
void sample_at_time(const Source& source, double time, const Grid& grid, Location at, const Box& box,
                    std::span<double> values);

}  // namespace ocean
