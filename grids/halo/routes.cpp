#include "grids/halo/routes.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace ocean {
namespace {

struct FieldTransfer {
  int field = 0;
  int peer = 0;  ///< the rank at the other end, which may be this one
  Transfer transfer;
};

/// In order of peer, and for each peer in an order that it arrives at too.
std::vector<FieldTransfer> plan_fields(const Grid& grid, const Partition& partition, int rank,
                                       const std::vector<ExchangedField>& fields) {
  std::map<std::tuple<bool, bool, int>, std::vector<Transfer>> plans;
  std::vector<FieldTransfer> all;
  for (int f = 0; f < std::ssize(fields); ++f) {
    const ExchangedField& field = fields[f];
    const auto [plan, is_new] = plans.try_emplace({field.at.x_face, field.at.y_face, field.width});
    if (is_new) plan->second = plan_transfers(grid, partition, rank, field.at, field.width);
    for (const Transfer& transfer : plan->second) {
      const int sender = partition.tiles[transfer.from].rank;
      all.push_back({f, sender == rank ? partition.tiles[transfer.to].rank : sender, transfer});
    }
  }
  std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.peer < b.peer; });
  return all;
}

/// Lengthens the last message, or starts the next, and returns where the new bytes lie in the buffer.
std::size_t append(std::vector<Message>& messages, int peer, std::size_t bytes) {
  const std::size_t end = buffer_bytes(messages);
  if (messages.empty() || messages.back().rank != peer) messages.push_back({peer, end, 0});
  messages.back().size += bytes;
  return end;
}

}  // namespace

Routes::Routes(const Grid& grid, const Partition& partition, int rank, std::vector<ExchangedField> fields,
               std::size_t value_bytes)
    : fields_(std::move(fields)) {
  std::vector<int> local_index;
  local_index.reserve(partition.tiles.size());
  int local_tiles = 0;
  for (const Tile& tile : partition.tiles) local_index.push_back(tile.rank == rank ? local_tiles++ : End::in_buffer);

  for (const FieldTransfer& planned : plan_fields(grid, partition, rank, fields_)) {
    const Transfer& transfer = planned.transfer;
    const std::size_t bytes = transfer.source.size() * fields_[planned.field].levels * value_bytes;
    const auto end_at = [&](int tile, const Box& box, std::vector<Message>& messages) -> End {
      if (local_index[tile] == End::in_buffer) {
        return {.place = static_cast<Count>(append(messages, planned.peer, bytes) / value_bytes)};
      }
      const Box& cells = partition.tiles[tile].cells;
      return {local_index[tile], static_cast<int>(box.x.begin - cells.x.begin),
              static_cast<int>(box.y.begin - cells.y.begin)};
    };
    legs_.push_back({planned.field, end_at(transfer.from, transfer.source, receives_),
                     end_at(transfer.to, transfer.target, sends_), static_cast<int>(transfer.source.x.size()),
                     static_cast<int>(transfer.source.y.size()), transfer.mirrored});
    if (planned.peer == rank) bytes_copied_ += static_cast<Count>(bytes);
  }
}

Routes::Copies Routes::copies(std::span<const Layout> layouts) const {
  const int outgoing = static_cast<int>(layouts.size());
  const int incoming = outgoing + 1;
  Copies copies;
  for (const Leg& leg : legs_) {
    const ExchangedField& field = fields_[leg.field];
    const auto block = [&](const End& end, int buffer, bool backwards) -> StridedBlock {
      if (end.tile == End::in_buffer) return {end.place, buffer, 1, leg.nx, leg.nx * leg.ny};
      const int array = end.tile * static_cast<int>(fields_.size()) + leg.field;
      const Layout& layout = layouts[array];
      if (layout.halo < field.width || layout.nz < field.levels) {
        throw std::logic_error("a field is smaller than its halo exchange");
      }
      if (!backwards) return {layout.index(end.i, end.j), array, 1, layout.pitch, layout.plane};
      return {layout.index(end.i + leg.nx - 1, end.j + leg.ny - 1), array, -1, -layout.pitch, layout.plane};
    };
    // The sender turns the values round, so a message holds them as the halo does.
    const bool unpacks = leg.from.tile == End::in_buffer;
    (unpacks ? copies.unpack : copies.pack)
        .push_back({block(leg.from, incoming, leg.mirrored), block(leg.to, outgoing, false), leg.nx, leg.ny,
                    field.levels, leg.mirrored && field.is_vector && !unpacks});
  }
  return copies;
}

}  // namespace ocean
