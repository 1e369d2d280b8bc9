#pragma once

#include <filesystem>
#include <string>

#include "drivers/output/streams/stream_config.hpp"

namespace ocean {

/// All that must be the same for a run to add records to a stream, as text.
std::string definition_of(const StreamConfig& stream, const Epoch& epoch);

/// Writes a stream's metadata and coordinates, without records. No file has that name until all of it is written.
void create_stream_file(const std::filesystem::path& path, const StreamConfig& stream, const Grid& grid,
                        const RunDescription& run);

/// The number of records that were complete at a model time [s]. Throws InputError if the file is of another stream.
Count records_until(const std::filesystem::path& path, const std::string& definition, double time);

}  // namespace ocean
