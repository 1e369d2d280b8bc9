#pragma once

#include <functional>
#include <span>
#include <string>

#include "drivers/model/model.hpp"
#include "drivers/output/storage/pieces.hpp"

namespace ocean {

/// Values on the tiles that go to a file, and may come back from it.
struct SavedField {
  std::string name;
  Pieces pieces;
  PieceReader read;
  std::function<void(std::size_t piece, const Box& part, std::span<const double> values)> write;
  double land = 0;  ///< the value there, which may be NaN
  Precision precision = Precision::f64;
};

/// All the nodes of one of the model's fields.
SavedField saved_field(Model& model, const FieldInfo& field, const Communicator& world);

}  // namespace ocean
