#include "grids/partition/bisection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "grids/partition/boxes.hpp"
#include "grids/partition/joining.hpp"

namespace ocean {
namespace {

struct Region {
  Box cells;
  Range ranks;
};

/// A region's wet cells, summed in strips across one axis.
struct Profile {
  Range cells;
  Count strip = 1;  ///< [cells] the width of all strips but the last
  std::span<std::uint64_t> wet;

  [[nodiscard]] Count strips() const { return std::ssize(wet); }
  [[nodiscard]] Count edge(Count n) const { return std::min(cells.begin + n * strip, cells.end); }
  [[nodiscard]] std::uint64_t& at(Count cell) const { return wet[(cell - cells.begin) / strip]; }
  [[nodiscard]] Count total() const { return static_cast<Count>(std::reduce(wet.begin(), wet.end())); }

  /// The water, and as much land on each side as a tile with one wet line needs.
  [[nodiscard]] Range usable() const {
    Range found{0, strips()};
    while (wet[found.begin] == 0) ++found.begin;
    while (wet[found.end - 1] == 0) --found.end;
    return overlap(cells, {edge(found.begin) - (narrowest_tile - 1), edge(found.end) + (narrowest_tile - 1)});
  }
};

using Profiles = std::array<Profile, 2>;  // by axis

/// Collective. The profiles point into `sums`. Strips are one cell wide until there would be a million of them.
std::vector<Profiles> measure(const std::vector<Region>& regions, std::span<const WetColumns> seen,
                              std::vector<std::uint64_t>& sums, const Communicator& world) {
  constexpr Count most_strips = Count{1} << 20;
  Count lines = 0;
  for (const Region& region : regions) lines += region.cells.x.size() + region.cells.y.size();
  const Count strip = lines / most_strips + 1;
  sums.assign(static_cast<std::size_t>(lines / strip) + 2 * regions.size(), 0);

  std::span<std::uint64_t> unused = sums;
  const auto profile_of = [&](Range cells) {
    const Profile profile{cells, strip, unused.first(static_cast<std::size_t>((cells.size() + strip - 1) / strip))};
    unused = unused.subspan(profile.wet.size());
    return profile;
  };
  std::vector<Profiles> all;
  for (const Region& region : regions) {
    const Profiles& profiles = all.emplace_back(Profiles{profile_of(region.cells.x), profile_of(region.cells.y)});
    for (const WetColumns& block : seen) {
      const Box part = overlap(block.columns(), region.cells);
      if (part.empty()) continue;
      std::vector<std::uint64_t> by_column(static_cast<std::size_t>(part.x.size()));
      for (Count j = part.y.begin; j < part.y.end; ++j) {
        std::uint64_t& row = profiles[Y].at(j);
        for (Count i = part.x.begin; i < part.x.end; ++i) {
          by_column[i - part.x.begin] += block.at(i, j);
          row += block.at(i, j);
        }
      }
      for (Count i = part.x.begin; i < part.x.end; ++i) profiles[X].at(i) += by_column[i - part.x.begin];
    }
  }
  world.sum(sums);
  return all;
}

/// The two regions that the best cut makes, or none if the water is too narrow to be cut. Evenness matters most; a
/// short cut, and halving the ranks, are each worth a few per cent of it.
std::vector<Region> divided(const Region& region, const Profiles& profiles) {
  const std::array usable{profiles[X].usable(), profiles[Y].usable()};
  const Count ranks = std::min(region.ranks.size(), most_parts(usable[X].size()) * most_parts(usable[Y].size()));
  const Count total = profiles[X].total();
  const auto ratio = [](Count a, Count b) { return static_cast<double>(a) / static_cast<double>(b); };
  const double share = ratio(total, ranks);

  std::vector<Region> best;
  double least_cost = std::numeric_limits<double>::max();
  for (const Axis axis : {X, Y}) {
    const Profile& profile = profiles[axis];
    const Count length = usable[axis == X ? Y : X].size();
    const double cost_of_length = 0.1 * (1 - std::min(ratio(usable[axis].size(), length), 1.0));
    Count wet = 0;
    for (Count n = 1; n < profile.strips(); ++n) {
      wet += static_cast<Count>(profile.wet[n - 1]);
      const Count cut = profile.edge(n);
      const Count room_before = (cut - usable[axis].begin) / narrowest_tile * most_parts(length);
      const Count room_after = (usable[axis].end - cut) / narrowest_tile * most_parts(length);
      const Count fewest = std::max<Count>(1, ranks - room_after);
      const Count most = std::min(ranks - 1, room_before);
      if (wet == 0 || wet == total || fewest > most) continue;
      const Count before = std::clamp<Count>(std::llround(static_cast<double>(wet) / share), fewest, most);
      const double unevenness =
          std::abs(ratio(wet, before) / share - 1) * ratio(before, std::min(before, ranks - before));
      const double cost = unevenness + cost_of_length + 0.05 * std::abs(ratio(2 * before, ranks) - 1);
      if (cost >= least_cost) continue;
      least_cost = cost;
      const Count first_after = region.ranks.begin + before;
      best = {{with_range(region.cells, axis, {profile.cells.begin, cut}), {region.ranks.begin, first_after}},
              {with_range(region.cells, axis, {cut, profile.cells.end}), {first_after, region.ranks.end}}};
    }
  }
  return best;
}

/// What is left of a region without its first band of land that is worth dropping, or nothing if it has none.
std::vector<Region> without_land(const Region& region, const Profiles& profiles) {
  for (const Axis axis : {X, Y}) {
    const Profile& profile = profiles[axis];
    const Range whole = profile.cells;
    for (Count n = 0; n < profile.strips(); ++n) {
      const Count first = n;
      while (n < profile.strips() && profile.wet[n] == 0) ++n;
      const bool has_before = first > 0;
      const bool has_after = n < profile.strips();
      const Range band =
          overlap(Range{profile.edge(first), profile.edge(n)},
                  {whole.begin + (has_before ? narrowest_tile : 0), whole.end - (has_after ? narrowest_tile : 0)});
      if (band.size() < narrowest_tile) continue;
      const bool pays_for_a_tile =
          4 * band.size() >= whole.size() && with_range(region.cells, axis, band).size() >= small_tile_cells;
      if (has_before && has_after && !pays_for_a_tile) continue;
      std::vector<Region> left;
      if (has_before) left.push_back({with_range(region.cells, axis, {whole.begin, band.begin}), region.ranks});
      if (has_after) left.push_back({with_range(region.cells, axis, {band.end, whole.end}), region.ranks});
      return left;
    }
  }
  return {};
}

}  // namespace

std::vector<Tile> bisect_water(const Box& domain, std::span<const WetColumns> seen, int ranks,
                               const Communicator& world) {
  std::vector<Tile> tiles;
  std::vector<std::uint64_t> sums;
  for (std::vector<Region> regions{{domain, {0, ranks}}}; !regions.empty();) {
    const std::vector<Profiles> profiles = measure(regions, seen, sums, world);
    std::vector<Region> next;
    for (std::size_t n = 0; n < regions.size(); ++n) {
      Region& region = regions[n];
      const Count wet = profiles[n][X].total();
      if (wet == 0) continue;
      std::vector<Region> parts = region.ranks.size() > 1 ? divided(region, profiles[n]) : std::vector<Region>{};
      region.ranks.end = region.ranks.begin + 1;  // if it cannot be divided, its other ranks stay idle
      if (parts.empty()) parts = without_land(region, profiles[n]);
      if (parts.empty()) tiles.push_back({region.cells, static_cast<int>(region.ranks.begin), wet});
      next.insert(next.end(), parts.begin(), parts.end());
    }
    regions = std::move(next);
  }
  return tiles;
}

}  // namespace ocean
