#include "drivers/output/streams/sampler.hpp"

#include <functional>
#include <utility>

namespace ocean {
namespace {

template <class T>
void reserve(DeviceArray<T>& array, Count size) {
  if (array.size() < static_cast<std::size_t>(size)) array = {"output", static_cast<std::size_t>(size)};
}

}  // namespace

Sampler::Sampler(Model& model, Probe probe, const Box& nodes, bool sums_over_time, const Communicator& world)
    : model_(&model),
      probe_(std::move(probe)),
      world_(world),
      pieces_(pieces_on_tiles(model.config().grid, model.partition(), probe_.at, nodes, world)),
      sums_(sums_over_time ? pieces_.held.size() : 0) {
  for (std::size_t n = 0; n < sums_.size(); ++n) reserve(sums_[n], pieces_.held[n].box.size());
}

void Sampler::accumulate(double weight, bool starts) {
  for (std::size_t n = 0; n < sums_.size(); ++n) {
    const Piece& piece = pieces_.held[n];
    model_->diagnostics().evaluate(probe_, piece.tile, piece.on_grid(piece.box), {sums_[n].data(), weight, !starts});
  }
}

Sampler::Run Sampler::values_of(std::size_t piece, const Box& part) {
  const Piece& holder = pieces_.held[piece];
  if (!sums_.empty()) return {&sums_[piece], holder.start_of(part)};
  reserve(slab_, part.size());
  model_->diagnostics().evaluate(probe_, holder.tile, holder.on_grid(part), {slab_.data()});
  return {&slab_, 0};
}

void Sampler::read(std::size_t piece, const Box& part, std::span<double> values) {
  const Run run = values_of(piece, part);
  run.array->download(values, run.first);
}

std::vector<double> Sampler::row_sums() {
  const Box all_rows{{0, 1}, pieces_.whole.y, pieces_.whole.z};
  std::vector<ExactSum> sums(static_cast<std::size_t>(all_rows.size()));
  std::vector<std::uint64_t> wet_nodes(sums.size());
  for (std::size_t n = 0; n < pieces_.held.size(); ++n) {
    for (const Box& part : slabs_of(pieces_.held[n].box)) {
      std::vector<RowSum> rows(static_cast<std::size_t>(part.y.size() * part.z.size()));
      reserve(rows_, std::ssize(rows));
      const Run run = values_of(n, part);
      sum_rows(run.array->data() + run.first, part.x.size(), std::ssize(rows), rows_.data());
      rows_.download(rows);
      auto row = rows.begin();
      for (Count k = part.z.begin; k < part.z.end; ++k) {
        for (Count j = part.y.begin; j < part.y.end; ++j, ++row) {
          sums[static_cast<std::size_t>(all_rows.offset(0, j, k))] += row->sum;
          wet_nodes[static_cast<std::size_t>(all_rows.offset(0, j, k))] += row->wet_nodes;
        }
      }
    }
  }
  sum_over_ranks(sums, world_);
  world_.sum(wet_nodes);
  std::vector<double> values;
  values.reserve(sums.size());
  for (std::size_t n = 0; n < sums.size(); ++n) values.push_back(wet_nodes[n] > 0 ? sums[n].value() : missing);
  return values;
}

SavedField Sampler::saved_as(const std::string& name) {
  return {name, pieces_, std::bind_front(&Sampler::read, this),
          [this](std::size_t n, const Box& part, std::span<const double> values) {
            sums_[n].upload(values, pieces_.held[n].start_of(part));
          },
          missing};
}

}  // namespace ocean
