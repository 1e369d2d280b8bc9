#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "drivers/output/storage/storage.hpp"
#include "drivers/output/streams/stream_config.hpp"

namespace ocean {

/// All that must be the same for a run to add records to a stream, as text.
std::string definition_of(const StreamConfig& stream, const Epoch& epoch);

/// Collective. Makes a stream's file, with its metadata and coordinates but no records.
OutputFile create_stream_file(const std::filesystem::path& path, const StreamConfig& stream, const Grid& grid,
                              const RunDescription& run, Storage& storage);

/// Brings a stream's record of its run up to date. A kill leaves either the old record or the new.
void write_history(const std::filesystem::path& path, const History& history);

/// What is found under a stream's name.
struct StreamContents {
  std::string problem;  ///< why it cannot be read as a stream, if so
  std::string definition;
  std::string settings;  ///< of the job that began it
  History history;
  std::vector<double> times;  ///< the model time at which each sound record was complete [s]

  [[nodiscard]] Count records_until(double time) const;
};

/// Empty if there is no such file.
std::optional<StreamContents> read_stream_file(const std::filesystem::path& path);

/// Where a job takes up a stream.
struct StreamStart {
  bool is_continued = false;  ///< if not, the file is made anew
  Count records = 0;          ///< up to the job's start
  Count records_kept = 0;     ///< those, and any later ones that the job will write over with the same values
};

}  // namespace ocean
