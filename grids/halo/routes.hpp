#pragma once

#include <span>
#include <vector>

#include "core/fields/layout.hpp"
#include "core/parallel/messages.hpp"
#include "grids/halo/copy_list.hpp"
#include "grids/halo/plan.hpp"

namespace ocean {

struct ExchangedField {
  Location at;
  bool is_vector = false;  ///< changes sign across the tripolar fold
  int levels = 1;
  int width = 0;  ///< of the halo to fill, corners included; it may reach past many tiles and wrap more than once
};

/// One rank's part in an exchange: the transfers of all fields, gathered into one message for each neighbour.
class Routes {
 public:
  Routes(const Grid& grid, const Partition& partition, int rank, std::vector<ExchangedField> fields,
         std::size_t value_bytes);

  [[nodiscard]] const std::vector<Message>& sends() const { return sends_; }
  [[nodiscard]] const std::vector<Message>& receives() const { return receives_; }
  [[nodiscard]] Count bytes_copied() const { return bytes_copied_; }

  struct Copies {
    std::vector<BlockCopy> pack;  ///< into the outgoing buffer, and between this rank's tiles
    std::vector<BlockCopy> unpack;
  };

  /// Over a table of arrays that holds each local tile's fields, which have these layouts, then the outgoing and the
  /// incoming buffer.
  [[nodiscard]] Copies copies(std::span<const Layout> layouts) const;

 private:
  /// A tile of this rank and the box's first node within it, or a place in a buffer [values].
  struct End {
    static constexpr int in_buffer = -1;
    int tile = in_buffer;
    int i = 0;
    int j = 0;
    Count place = 0;
  };

  struct Leg {
    int field = 0;
    End from;
    End to;
    int nx = 0;
    int ny = 0;
    bool mirrored = false;
  };

  std::vector<ExchangedField> fields_;
  std::vector<Leg> legs_;
  std::vector<Message> sends_;
  std::vector<Message> receives_;
  Count bytes_copied_ = 0;
};

}  // namespace ocean
