#include "drivers/output/streams/streamfunctions.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace ocean {
namespace {

/// A rank's share of the columns of a box, with all their rows.
Box strip_of(const Box& whole, int rank, int ranks) { return {even_part(whole.x, ranks, rank), whole.y}; }

/// Collective. A quantity without levels on this rank's strip. A sum along y can then be taken in one order on any
/// partition, and by all ranks at once.
std::vector<double> values_in_strip(Sampler& sampler, const Communicator& world) {
  const Pieces& pieces = sampler.pieces();
  std::vector<std::vector<double>> sent(world.size());
  std::vector<double> values;
  for (std::size_t n = 0; n < pieces.held.size(); ++n) {
    const Box& box = pieces.held[n].box;
    values.resize(box.size());
    sampler.read(n, box, values);
    for (int rank = 0; rank < world.size(); ++rank) {
      const Box part = overlap(box, strip_of(pieces.whole, rank, world.size()));
      for (Count j = part.y.begin; j < part.y.end && !part.empty(); ++j) {
        std::copy_n(&values[box.offset(part.x.begin, j, 0)], part.x.size(), std::back_inserter(sent[rank]));
      }
    }
  }
  const std::vector<std::vector<double>> received = world.exchange(sent);
  const std::vector<std::vector<Box>> boxes = boxes_by_rank(pieces, world);
  const Box strip = strip_of(pieces.whole, world.rank(), world.size());
  values.assign(strip.size(), missing);
  for (int rank = 0; rank < world.size(); ++rank) {
    std::span rest(received[rank]);
    for (const Box& box : boxes[rank]) {
      const Box part = overlap(box, strip);
      if (part.empty()) continue;
      paste(part, rest, strip, values);
      rest = rest.subspan(part.size());
    }
  }
  return values;
}

}  // namespace

void write_overturning(Sampler& transports, double scale, const Box& cells, Storage& storage, const Destination& to) {
  const Count rows = transports.pieces().whole.y.size();
  const std::vector<double> sums = transports.row_sums();
  std::vector<double> psi(rows + sums.size(), missing);
  for (Count n = 0; n < std::ssize(sums); ++n) {
    if (std::isnan(sums[n])) continue;
    if (std::isnan(psi[n])) psi[n] = 0;  // the floor
    psi[n + rows] = psi[n] - scale * sums[n];
  }
  storage.write_from_root(to, {psi.begin() + cells.z.begin * rows, psi.end()});
}

void write_barotropic(Sampler& transports, double scale, const Box& cells, Storage& storage, const Destination& to) {
  const Communicator& world = storage.world();
  const Box& whole = transports.pieces().whole;
  const Box strip = strip_of(whole, world.rank(), world.size());
  const std::vector<double> values = values_in_strip(transports, world);
  const Range faces{cells.y.begin, cells.y.end + 1};
  const Box corners{strip.x, faces};
  std::vector<double> psi(corners.size());
  for (Count i = strip.x.begin; i < strip.x.end; ++i) {
    double sum = 0;
    bool is_water_to_south = false;
    for (Count j = whole.y.begin; j < faces.end; ++j) {
      const double transport = j < whole.y.end ? values[strip.offset(i, j, 0)] : missing;
      const bool is_water = !std::isnan(transport);
      if (faces.contains(j)) psi[corners.offset(i, j, 0)] = is_water_to_south || is_water ? sum : missing;
      is_water_to_south = is_water;
      if (is_water) sum -= scale * transport;
    }
  }
  Pieces pieces{{whole.x, faces}};
  if (!corners.empty()) pieces.held.push_back({corners});
  const auto read = [&](std::size_t piece, const Box& part, std::span<double> found) {
    std::copy_n(&psi[pieces.held[piece].start_of(part)], found.size(), found.begin());
  };
  storage.write(to, pieces, read, missing);
}

}  // namespace ocean
