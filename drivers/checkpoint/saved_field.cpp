#include "drivers/checkpoint/saved_field.hpp"

namespace ocean {

SavedField saved_field(Model& model, const FieldInfo& field, const Communicator& world) {
  const Grid& grid = model.config().grid;
  Box nodes = grid.nodes(field.at);
  if (!field.has_levels) nodes.z = {0, 1};
  const Pieces pieces = pieces_on_tiles(grid, model.partition(), field.at, nodes, world);
  const auto read = [&model, name = field.name, pieces](std::size_t piece, const Box& part, std::span<double> to) {
    model.read(name, pieces.held[piece].tile, part, to);
  };
  const auto write = [&model, name = field.name, pieces](std::size_t piece, const Box& part,
                                                         std::span<const double> from) {
    model.write(name, pieces.held[piece].tile, part, from);
  };
  return {.name = field.name, .pieces = pieces, .read = read, .write = write, .precision = model.config().precision};
}

}  // namespace ocean
