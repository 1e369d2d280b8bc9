#include "drivers/output/storage/storage.hpp"

#include <array>
#include <utility>

namespace ocean {
namespace {

/// On each rank: a Float64 record of four fields of 60 million cells.
constexpr std::size_t most_queued_bytes = std::size_t{2} << 30;

}  // namespace

Storage::Storage(Writers writers, const Communicator& world)
    : writers_(writers), world_(world), queue_(most_queued_bytes) {}

std::shared_ptr<const ClassicWriter> Storage::open(const std::filesystem::path& path,
                                                   const std::function<void()>& prepare) const {
  world_.agree([&] {
    if (world_.rank() == 0) prepare();
  });
  std::shared_ptr<const ClassicWriter> file;
  world_.agree([&] {
    if (world_.rank() == 0 || all_write()) file = std::make_shared<ClassicWriter>(path);
  });
  return file;
}

void Storage::write(const Destination& to, const Pieces& pieces, const PieceReader& read, double background) {
  if (!all_write()) {
    return gather_slabs(pieces, read, background, world_, [&](const Box& slab, std::vector<double> values) {
      queue_part(to, pieces.whole, slab, std::move(values));
    });
  }
  for (std::size_t n = 0; n < pieces.held.size(); ++n) {
    if (pieces.held[n].rank != world_.rank()) continue;
    for (const Box& part : slabs_of(pieces.held[n].box)) {
      std::vector<double> values(static_cast<std::size_t>(part.size()));
      read(n, part, values);
      queue_part(to, pieces.whole, part, std::move(values));
    }
  }
  for (int n = world_.rank(); n < std::ssize(pieces.dropped); n += world_.size()) {
    for (const Box& part : slabs_of(pieces.dropped[static_cast<std::size_t>(n)])) {
      queue_part(to, pieces.whole, part, std::vector(static_cast<std::size_t>(part.size()), background));
    }
  }
}

void Storage::write_from_root(const Destination& to, std::vector<double> values, Count first) {
  if (world_.rank() != 0) return;
  const std::size_t bytes = values.size() * sizeof(double);
  queue_.push(bytes,
              [to, first, values = std::move(values)] { to.file->write(to.variable, to.record, first, values); });
}

void Storage::queue_part(const Destination& to, const Box& whole, const Box& part, std::vector<double> values) {
  const std::size_t bytes = values.size() * sizeof(double);
  queue_.push(bytes, [to, whole, part, values = std::move(values)] {
    const Count rows_at_once = part.x == whole.x ? part.y.size() : 1;
    for (Count k = part.z.begin; k < part.z.end; ++k) {
      for (Count j = part.y.begin; j < part.y.end; j += rows_at_once) {
        const auto run = std::span(values).subspan(static_cast<std::size_t>(part.offset(part.x.begin, j, k)),
                                                   static_cast<std::size_t>(rows_at_once * part.x.size()));
        to.file->write(to.variable, to.record, whole.offset(part.x.begin, j, k), run);
      }
    }
  });
}

void Storage::when_written(const std::shared_ptr<const ClassicWriter>& file, std::function<void()> finish) {
  if (all_write()) {
    unfinished_.push_back(std::move(finish));
    queue_.push(0, [this, file] {
      file->sync();
      ++ready_;
    });
  } else if (world_.rank() == 0) {
    queue_.push(0, std::move(finish));
  }
}

void Storage::poll() {
  world_.agree([&] { queue_.rethrow_failure(); });
  if (unfinished_.empty()) return;
  std::array everywhere{ready_.load()};
  world_.min(everywhere);
  ready_ -= everywhere[0];
  for (std::int64_t n = 0; n < everywhere[0]; ++n) {
    if (world_.rank() == 0) queue_.push(0, std::move(unfinished_.front()));
    unfinished_.pop_front();
  }
}

void Storage::flush() {
  queue_.wait_until_idle();
  poll();
  queue_.wait_until_idle();  // for what that has set off
  poll();
}

}  // namespace ocean
