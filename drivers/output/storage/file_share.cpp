#include "drivers/output/storage/file_share.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "drivers/output/storage/classic_file.hpp"

namespace ocean {

FilePlace place_from_root(const Communicator& world, const std::function<FilePlace()>& find) {
  std::array<Count, 2> found{INT64_MAX, INT64_MAX};
  world.on_root([&] {
    const FilePlace place = find();
    found = {place.offset, place.value_bytes};
  });
  world.min(found);
  return {found[0], static_cast<int>(found[1])};
}

std::vector<Range> rounds_of(const Pieces& pieces, const Communicator& world) {
  constexpr Count most_values = Count{1} << 22;
  Count columns = 1;
  for (const Piece& piece : pieces.held) columns += piece.box.x.size() * piece.box.y.size();
  for (const Box& box : pieces.dropped) columns += box.x.size() * box.y.size();
  Count levels = std::max<Count>(most_values / columns, 1);
  world.min({&levels, 1});
  const Range all = pieces.whole.z;
  std::vector<Range> rounds;
  for (Count k = all.begin; k < all.end; k += levels) rounds.push_back(overlap(all, {k, k + levels}));
  return rounds;
}

FileShare::FileShare(const Box& whole, FilePlace place, std::vector<Box> boxes, Range levels)
    : boxes_(std::move(boxes)), value_bytes_(place.value_bytes), row_starts_(boxes_.size()) {
  std::vector<std::pair<Count, std::size_t>> rows;  // the offset in the file, and the box
  for (std::size_t n = 0; n < boxes_.size(); ++n) {
    Box& box = boxes_[n];
    box.z = levels;
    for (Count k = levels.begin; k < levels.end; ++k) {
      for (Count j = box.y.begin; j < box.y.end; ++j) {
        rows.emplace_back(place.offset + whole.offset(box.x.begin, j, k) * value_bytes_, n);
      }
    }
  }
  std::ranges::sort(rows);
  std::size_t size = 0;
  for (const auto& [offset, n] : rows) {
    const Count length = boxes_[n].x.size() * value_bytes_;
    if (runs_.empty() || runs_.back().end != offset) runs_.push_back({offset, offset});
    runs_.back().end += length;
    row_starts_[n].push_back(size);
    size += static_cast<std::size_t>(length);
  }
  bytes_.resize(size);
}

void FileShare::pack(const PieceReader& read) {
  std::vector<double> values;
  for (std::size_t n = 0; n < boxes_.size(); ++n) {
    const auto width = static_cast<std::size_t>(boxes_[n].x.size());
    values.resize(static_cast<std::size_t>(boxes_[n].size()));
    read(n, boxes_[n], values);
    for (std::size_t row = 0; row < row_starts_[n].size(); ++row) {
      encode(std::span(values).subspan(row * width, width), bytes().subspan(row_starts_[n][row], width * value_bytes_));
    }
  }
}

void FileShare::unpack(
    const std::function<void(std::size_t box, const Box& part, std::span<double> values)>& write) const {
  std::vector<double> values;
  for (std::size_t n = 0; n < boxes_.size(); ++n) {
    const auto width = static_cast<std::size_t>(boxes_[n].x.size());
    values.resize(static_cast<std::size_t>(boxes_[n].size()));
    for (std::size_t row = 0; row < row_starts_[n].size(); ++row) {
      decode(std::span(bytes_).subspan(row_starts_[n][row], width * value_bytes_),
             std::span(values).subspan(row * width, width));
    }
    write(n, boxes_[n], values);
  }
}

}  // namespace ocean
