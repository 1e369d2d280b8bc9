#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/parallel/communicator.hpp"
#include "grids/grid.hpp"

namespace ocean {

/// One bit for each column of the whole grid. Every rank has all of it, and works on it 64 columns at a time.
class WetMask {
 public:
  /// Collective. Each rank asks `is_wet` about its share of the patches; the answer is ordered (y, x).
  WetMask(const Grid& grid, const Communicator& world, const std::function<std::vector<bool>(const Box&)>& is_wet);

  [[nodiscard]] bool operator()(Count i, Count j) const { return (word(i, j) >> (i % word_bits) & 1U) != 0; }
  /// By the column's number, j nx + i.
  [[nodiscard]] bool operator()(Count column) const { return (*this)(column % nx_, column / nx_); }

  /// A row's stretches of water, from west to east.
  [[nodiscard]] std::vector<Range> runs(Count j) const;
  void drain(Range run, Count j);
  /// The numbers of the wet columns that are beside a dry one or on the edge of the grid.
  [[nodiscard]] std::vector<Count> coast() const;

 private:
  static constexpr Count word_bits = 64;

  [[nodiscard]] std::uint64_t word(Count i, Count j) const { return words_[j * row_words_ + i / word_bits]; }
  /// The first column from `i` on that is wet, or dry; nx if there is none.
  [[nodiscard]] Count next(bool wet, Count i, Count j) const;

  Count nx_;
  Count ny_;
  Count row_words_;
  std::vector<std::uint64_t> words_;
};

}  // namespace ocean
