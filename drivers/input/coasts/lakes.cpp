#include "drivers/input/coasts/lakes.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <span>

namespace ocean {
namespace {

/// The stretches of water along every row, joined into bodies. A body is known by its first stretch.
class Bodies {
 public:
  Bodies(const Grid& grid, const WetMask& wet) {
    for (Count j = 0; j < grid.ny; ++j) {
      std::ranges::copy(wet.runs(j), std::back_inserter(runs_));
      row_starts_.push_back(runs_.size());
    }
    parents_.resize(runs_.size());
    std::iota(parents_.begin(), parents_.end(), 0);
    for (Count j = 0; j < grid.ny; ++j) {
      const std::size_t first = row_starts_[j];
      const std::size_t end = row_starts_[j + 1];
      if (first == end) continue;
      if (j > 0) join_rows(row_starts_[j - 1], first, end);
      if (grid.periodic_x && runs_[first].begin == 0 && runs_[end - 1].end == grid.nx) join(first, end - 1);
      // The last row of a tripolar grid is its own mirror image.
      for (std::size_t n = first; grid.tripolar && j == grid.ny - 1 && n < end; ++n) join(n, first + end - 1 - n);
    }
  }

  /// Calls `use(body, run, j)`.
  template <class Use>
  void for_each_run(const Use& use) {
    for (Count j = 0; j + 1 < std::ssize(row_starts_); ++j) {
      for (std::size_t n = row_starts_[j]; n < row_starts_[j + 1]; ++n) use(body_of(n), runs_[n], j);
    }
  }

 private:
  std::size_t body_of(std::size_t run) {
    while (parents_[run] != run) run = parents_[run] = parents_[parents_[run]];
    return run;
  }

  void join(std::size_t a, std::size_t b) {
    a = body_of(a);
    b = body_of(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  void join_rows(std::size_t south, std::size_t first, std::size_t end) {
    for (std::size_t north = first; south < first && north < end;) {
      if (overlap(runs_[south], runs_[north]).size() > 0) join(south, north);
      ++(runs_[south].end < runs_[north].end ? south : north);
    }
  }

  std::vector<Range> runs_;
  std::vector<std::size_t> row_starts_{0};
  std::vector<std::size_t> parents_;
};

}  // namespace

std::vector<Lake> drain_lakes(const Grid& grid, WetMask& wet, Count kept) {
  const auto originals = [&](Range run, Count j) {
    return grid.tripolar && j == grid.ny - 1 ? overlap(run, {0, grid.nx / 2}).size() : run.size();
  };
  Bodies bodies(grid, wet);
  std::map<std::size_t, Count> sizes;
  bodies.for_each_run([&](std::size_t body, Range run, Count j) { sizes[body] += originals(run, j); });
  std::vector<std::pair<std::size_t, Count>> ranked(sizes.begin(), sizes.end());
  std::ranges::stable_sort(ranked, std::greater{}, &decltype(ranked)::value_type::second);

  std::map<std::size_t, std::size_t> lake_of;  // by body
  std::vector<Lake> lakes;
  for (Count n = kept; n < std::ssize(ranked); ++n) {
    lake_of[ranked[n].first] = lakes.size();
    lakes.push_back({ranked[n].second});
  }
  std::vector<Count> longest(lakes.size());
  bodies.for_each_run([&](std::size_t body, Range run, Count j) {
    const auto found = lake_of.find(body);
    if (found == lake_of.end()) return;
    wet.drain(run, j);
    Lake& lake = lakes[found->second];
    const Count middle = std::midpoint(run.begin, run.end - 1);
    lake.area += static_cast<double>(originals(run, j)) * grid.spacing(ccc, middle, j).area;
    if (run.size() <= longest[found->second]) return;
    longest[found->second] = run.size();
    lake.middle = grid.position(ccc, middle, j);
  });
  return lakes;
}

}  // namespace ocean
