#include "drivers/output/storage/storage.hpp"

#include <linux/magic.h>
#include <sys/statfs.h>

#include <algorithm>
#include <utility>

#include "drivers/output/storage/file_share.hpp"

namespace ocean {
namespace {

/// A Float64 record of four fields of 60 million cells.
constexpr std::size_t most_queued_bytes = std::size_t{2} << 30;

bool is_shared_coherently(const std::filesystem::path& path) {
  struct statfs system {};
  return statfs(path.c_str(), &system) == 0 && system.f_type != NFS_SUPER_MAGIC;
}

}  // namespace

bool uses_mpi_io(Writers writers, const std::filesystem::path& path, const Communicator& world) {
  if (world.size() == 1 || writers == Writers::one) return false;
  std::int64_t may = writers == Writers::each || is_shared_coherently(path) ? 1 : 0;
  world.min({&may, 1});
  return may == 1;
}

Storage::Storage(Writers writers, const Communicator& world)
    : writers_(writers), world_(world), queue_(most_queued_bytes) {}

OutputFile Storage::open(const std::filesystem::path& path, const std::function<void()>& prepare) const {
  OutputFile file;
  world_.on_root([&] {
    prepare();
    file.on_root = std::make_shared<ClassicFile>(path, ClassicFile::Access::write);
    file.on_root->keep_records(file.on_root->header().records);  // the library pads it to a block of the file system
  });
  if (uses_mpi_io(writers_, path, world_)) {
    file.shared = std::make_unique<SharedFile>(path, SharedFile::Access::write, world_);
  }
  return file;
}

void Storage::write(const Destination& to, const Pieces& pieces, const PieceReader& read, double background) {
  if (to.file.shared) return write_together(to, pieces, read, background);
  gather_slabs(pieces, read, background, world_, [&](const Box& slab, std::vector<double> values) {
    write_from_root(to, std::move(values), pieces.whole.offset(slab.x.begin, slab.y.begin, slab.z.begin));
  });
}

void Storage::write_together(const Destination& to, const Pieces& pieces, const PieceReader& read,
                             double background) const {
  const FilePlace place = place_from_root(world_, [&] {
    const FilePlace found = to.file.on_root->header().place_of(to.variable, to.record);
    to.file.on_root->reserve({found.offset, found.offset + pieces.whole.size() * found.value_bytes});
    return found;
  });

  // Land is written too, so that each round covers one range of the file and the library need not read it first.
  std::vector<Box> boxes = pieces.held_boxes();
  boxes.insert(boxes.end(), pieces.dropped.begin(), pieces.dropped.end());
  for (const Range levels : rounds_of(pieces, world_)) {
    FileShare share(pieces.whole, place, boxes, levels);
    share.pack([&](std::size_t n, const Box& part, std::span<double> values) {
      if (n < pieces.held.size()) return read(n, part, values);
      std::ranges::fill(values, background);
    });
    to.file.shared->write(share.runs(), share.bytes());
  }
}

void Storage::write_computed(const Destination& to, const Box& whole, const BoxReader& compute) {
  const auto read = [&](std::size_t /*piece*/, const Box& part, std::span<double> values) { compute(part, values); };
  write(to, pieces_in_bands(whole, world_), read, 0);
}

void Storage::write_from_root(const Destination& to, std::vector<double> values, Count first) {
  if (world_.rank() != 0) return;
  const std::size_t bytes = values.size() * sizeof(double);
  queue_.push(bytes, [file = to.file.on_root, variable = to.variable, record = to.record, first,
                      values = std::move(values)] { file->write(variable, record, first, values); });
}

void Storage::sync(const OutputFile& file) {
  if (file.shared) file.shared->sync();
  when_written([on_root = file.on_root] { on_root->sync(); });
}

void Storage::when_written(std::function<void()> finish) {
  if (world_.rank() == 0) queue_.push(0, std::move(finish));
}

void Storage::poll() {
  world_.on_root([&] { queue_.rethrow_failure(); });
}

void Storage::flush() {
  queue_.wait_until_idle();
  poll();
}

}  // namespace ocean
