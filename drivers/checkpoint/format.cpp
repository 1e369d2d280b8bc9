#include "drivers/checkpoint/format.hpp"

#include <fmt/format.h>

#include "drivers/checkpoint/checksum.hpp"
#include "drivers/setup/surveys.hpp"

namespace ocean::checkpoint_format {

std::vector<SavedField> fields_of(Model& model, const Communicator& world) {
  std::vector<SavedField> fields;
  for (const FieldInfo& field : model.fields()) {
    if (field.role != FieldRole::diagnostic) fields.push_back(saved_field(model, field, world));
  }
  return fields;
}

std::vector<std::pair<std::string, double>> grid_numbers(const Model& model, const Communicator& world) {
  const Grid& grid = model.config().grid;
  // Rounded, so that another machine's exp gives the same grid.
  std::vector<float> faces(grid.z_faces.begin(), grid.z_faces.end());
  for (float& face : faces) face += 0.0F;  // -0 becomes +0
  return {{"grid.nx", grid.nx},
          {"grid.ny", grid.ny},
          {"grid.nz", grid.nz()},
          {"grid.west", grid.west},
          {"grid.east", grid.east},
          {"grid.south", grid.south},
          {"grid.north", grid.north},
          {"grid.periodic", grid.periodic_x},
          {"grid.radius", grid.radius},
          {"grid.pole_latitude", grid.tripolar ? grid.tripolar->latitude : 90},
          {"grid.pole_longitude", grid.tripolar ? grid.tripolar->first_longitude : 0},
          {"grid.z_star", model.config().coordinate == VerticalCoordinate::z_star},
          {"grid.z_faces_checksum", checksum_of(faces)},
          {"grid.bottom_checksum", bottom_checksum({grid, model.config().bottom_height}, world)}};
}

std::vector<netcdf::Dimension> dimensions_of(const Box& box) {
  const auto dimension = [](char axis, Range range) {
    return netcdf::Dimension{fmt::format("{}{}", axis, range.size()), range.size()};
  };
  return {dimension('z', box.z), dimension('y', box.y), dimension('x', box.x)};
}

}  // namespace ocean::checkpoint_format
