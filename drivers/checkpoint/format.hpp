#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/netcdf/file.hpp"
#include "drivers/checkpoint/saved_field.hpp"

/// What the writer and the reader of checkpoints agree on. Stored files depend on all of it.
namespace ocean::checkpoint_format {

inline constexpr double version = 1;
inline const std::string version_attribute = "ocean_sim_checkpoint";

inline std::string checksum_name(const std::string& field) { return field + ".checksum"; }
inline std::string record_count_name(const std::string& stream) { return "records." + stream; }
inline const std::string label_checksum = "label.text.checksum";

/// Named for their sizes, as in "x360", so that fields of any shape can share them.
std::vector<netcdf::Dimension> dimensions_of(const Box& box);

/// All that an exact restart needs.
std::vector<SavedField> fields_of(Model& model, const Communicator& world);

/// Collective. What a run must share with a checkpoint to go on from it.
std::vector<std::pair<std::string, double>> grid_numbers(const Model& model, const Communicator& world);

}  // namespace ocean::checkpoint_format
