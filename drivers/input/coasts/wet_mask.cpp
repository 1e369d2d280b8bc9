#include "drivers/input/coasts/wet_mask.hpp"

#include <algorithm>
#include <bit>

#include "drivers/input/columns/patched_map.hpp"

namespace ocean {

WetMask::WetMask(const Grid& grid, const Communicator& world,
                 const std::function<std::vector<bool>(const Box&)>& is_wet)
    : nx_(grid.nx), ny_(grid.ny), row_words_((grid.nx + word_bits - 1) / word_bits), words_(row_words_ * ny_) {
  world.agree([&] {
    for_own_patches(grid, world, [&](const Box& patch) {
      const std::vector<bool> wet = is_wet(patch);
      for (Count j = patch.y.begin; j < patch.y.end; ++j) {
        for (Count i = patch.x.begin; i < patch.x.end; ++i) {
          if (wet[patch.offset(i, j, 0)]) words_[j * row_words_ + i / word_bits] |= std::uint64_t{1} << (i % word_bits);
        }
      }
    });
  });
  world.sum(words_);
  if (!grid.tripolar) return;
  // The eastern half of the last row is the image of the western one.
  drain({nx_ / 2, nx_}, ny_ - 1);
  for (Count i = nx_ / 2; i < nx_; ++i) {
    if ((*this)(nx_ - 1 - i, ny_ - 1))
      words_[(ny_ - 1) * row_words_ + i / word_bits] |= std::uint64_t{1} << (i % word_bits);
  }
}

Count WetMask::next(bool wet, Count i, Count j) const {
  for (; i < nx_; i += word_bits - i % word_bits) {
    const std::uint64_t found = (wet ? word(i, j) : ~word(i, j)) >> (i % word_bits);
    if (found != 0) return std::min(nx_, i + std::countr_zero(found));
  }
  return nx_;
}

std::vector<Range> WetMask::runs(Count j) const {
  std::vector<Range> found;
  for (Count i = next(true, 0, j); i < nx_; i = next(true, found.back().end, j))
    found.push_back({i, next(false, i, j)});
  return found;
}

void WetMask::drain(Range run, Count j) {
  for (Count i = run.begin; i < run.end; ++i) {
    words_[j * row_words_ + i / word_bits] &= ~(std::uint64_t{1} << (i % word_bits));
  }
}

std::vector<Count> WetMask::coast() const {
  const auto word_or_land = [&](Count i, Count j) { return i >= 0 && i < nx_ && j >= 0 && j < ny_ ? word(i, j) : 0; };
  std::vector<Count> columns;
  for (Count j = 0; j < ny_; ++j) {
    for (Count i = 0; i < nx_; i += word_bits) {
      const std::uint64_t west = word(i, j) << 1U | word_or_land(i - word_bits, j) >> (word_bits - 1);
      const std::uint64_t east = word(i, j) >> 1U | word_or_land(i + word_bits, j) << (word_bits - 1);
      std::uint64_t shore = word(i, j) & ~(west & east & word_or_land(i, j - 1) & word_or_land(i, j + 1));
      for (; shore != 0; shore &= shore - 1) columns.push_back(j * nx_ + i + std::countr_zero(shore));
    }
  }
  return columns;
}

}  // namespace ocean
