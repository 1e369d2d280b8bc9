#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "drivers/output/files/folder.hpp"
#include "drivers/output/files/options.hpp"
#include "drivers/output/streams/stream_file.hpp"

/// The rule for an output folder: a run never removes or replaces what it will not write again, unless `overwrite`
/// asks, and no stream holds records of two runs.
namespace ocean {

struct WantedStream {
  std::filesystem::path path;
  std::string definition;
  Count records_at_checkpoint = 0;
};

/// A job that is about to write to a folder.
struct Job {
  JobSetup setup;
  std::optional<StoredCheckpoint> checkpoint;  ///< that it goes on from
  std::optional<std::string> loss;             ///< what that holds and the job's model does not
  std::uint64_t state_hash = 0;                ///< at its start, if it has no checkpoint
  Clock start;
  double end_time = 0;  ///< [s], with a margin for round-off
  std::vector<WantedStream> streams;
};

struct Takeover {
  History history;                             ///< of the job's run, with the changes that the job makes
  std::vector<std::filesystem::path> removed;  ///< in this order
  std::vector<StreamStart> streams;            ///< in the order of the job's
  bool holds_start = false;                    ///< whether a checkpoint of the job's first state stays in the folder

  /// Collective. Gives every rank what rank 0 has decided, but for `removed`.
  void broadcast(const Communicator& world, std::size_t stream_count);
};

/// Decides what becomes of each file in the folder, and changes none. Throws InputError, with the way out, if the job
/// would break the rule.
Takeover plan_takeover(const Job& job, const OutputFolder& folder, const FileOptions& options);

}  // namespace ocean
