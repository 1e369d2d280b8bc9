#pragma once

#include <cstdint>
#include <span>

namespace ocean {

/// The ranks of a run. Without a launcher it is one rank, and MPI is never started.
class Communicator {
 public:
  [[nodiscard]] int rank() const;
  [[nodiscard]] int size() const;

  /// Collective: each element becomes its sum (wrapping round), largest or smallest value over the ranks.
  void sum(std::span<std::uint64_t> values) const;
  void max(std::span<double> values) const;
  void min(std::span<std::int64_t> values) const;
};

}  // namespace ocean
