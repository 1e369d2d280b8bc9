#include "drivers/output/files/takeover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "drivers/output/files/destination.hpp"
#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

namespace fs = std::filesystem;

bool have_same_settings(const std::string& a, const std::string& b) {
  return changes_between({.settings = a}, {.settings = b}).empty();
}

class Planner {
 public:
  Planner(const Job& job, const OutputFolder& folder, const FileOptions& options)
      : job_(job), folder_(folder), options_(options) {}

  Takeover plan() {
    for (const WantedStream& stream : job_.streams) found_.push_back(read_stream_file(stream.path));
    continues_ = holds_run_of_checkpoint();
    if (continues_ && job_.loss) {
      throw InputError(fmt::format(
          "{} holds {}, which this run does not, so going on in {} would lose it. Give the settings of the earlier "
          "job, or branch to another --output.",
          job_.checkpoint->path.string(), *job_.loss, folder_.path().string()));
    }
    takeover_.history = history_of_job();
    const std::vector<StoredCheckpoint>& checkpoints = folder_.checkpoints();
    std::for_each(checkpoints.rbegin(), checkpoints.rend(), [&](const auto& stored) { decide_on_checkpoint(stored); });
    for (std::size_t n = 0; n < found_.size(); ++n) {
      takeover_.streams.push_back(found_[n] ? decide_on_stream(job_.streams[n], *found_[n]) : StreamStart{});
    }
    return takeover_;
  }

 private:
  /// If not, the job begins a run: afresh, or as a branch.
  [[nodiscard]] bool holds_run_of_checkpoint() const {
    if (!job_.checkpoint) return false;
    const CheckpointLabel& own = job_.checkpoint->label;
    // Files without an identity can be told apart only by their settings.
    const auto is_of_run = [&](const History& history, const std::string& settings) {
      return history.run_id == own.history.run_id &&
             (!history.run_id.empty() || (!settings.empty() && have_same_settings(settings, own.setup.settings)));
    };
    return std::ranges::any_of(folder_.checkpoints(),
                               [&](const StoredCheckpoint& stored) {
                                 return is_same_file(stored.path, job_.checkpoint->path) ||
                                        is_of_run(stored.label.history, stored.label.setup.settings);
                               }) ||
           std::ranges::any_of(found_,
                               [&](const auto& found) { return found && is_of_run(found->history, found->settings); });
  }

  [[nodiscard]] History history_of_job() const {
    if (!job_.checkpoint) return {derive_run_id(job_.setup, fmt::format("state {}", job_.state_hash))};
    const CheckpointLabel& label = job_.checkpoint->label;
    History history = label.history;
    if (history.run_id.empty()) history.run_id = derive_run_id(label.setup, "adopted");
    if (!continues_) {
      const std::string origin = fmt::format("{} {} at {}", history.run_id, history.changes, job_.start.step);
      history.run_id = derive_run_id(job_.setup, origin);
    }
    history.add_changes(job_.start, changes_between(label.setup, job_.setup));
    return history;
  }

  void decide_on_checkpoint(const StoredCheckpoint& stored) {
    const History& history = stored.label.history;
    const fs::path start = checkpoint_path(folder_.path(), job_.start.step);
    const bool is_of_run = history.run_id.empty() ? continues_ : history.run_id == takeover_.history.run_id;
    if (is_of_run && (!job_.checkpoint || stored.path > start)) {
      remove(stored.path,
             "exists. Go on from it with --restart latest, or drop it and the later output with --overwrite.");
    } else if (!is_of_run || !takeover_.history.changes.starts_with(history.changes)) {
      remove_other_run(stored.path);
    } else if (stored.path == start) {
      takeover_.holds_start = true;
    }
  }

  StreamStart decide_on_stream(const WantedStream& wanted, const StreamContents& found) {
    if (!found.problem.empty() && continues_) throw InputError(found.problem + " Restore it, or move it away.");
    if (!is_of_run(found)) return remove_other_run(wanted.path);
    if (!job_.checkpoint && options_.restart.empty()) {
      return remove(wanted.path, "exists. Go on with --restart latest, or replace it with --overwrite.");
    }
    if (!job_.checkpoint && (options_.overwrite || !folder_.holds_a_false_start())) {
      return remove(wanted.path, "exists. No checkpoint is there to go on from. Replace it with --overwrite.");
    }
    if (found.definition != wanted.definition) {
      throw InputError(
          fmt::format("{} holds {}, but the settings ask for {}. Give the new stream another name, or move the file.",
                      wanted.path.string(), found.definition, wanted.definition));
    }

    const Count earlier = found.records_until(job_.start.time);
    if (options_.restarts_from_latest() && earlier < wanted.records_at_checkpoint) {
      throw InputError(
          fmt::format("{} is damaged: it has {} records up to the checkpoint, but had {}. Restore it, or move it away.",
                      wanted.path.string(), earlier, wanted.records_at_checkpoint));
    }
    if (!options_.overwrite && !found.times.empty() && found.times.back() > job_.end_time) {
      throw InputError(fmt::format(
          "{} has records up to {}, but this run would write them again only up to {}. Make the run longer, or drop "
          "them with --overwrite.",
          wanted.path.string(), format_duration(found.times.back()), format_duration(job_.end_time)));
    }
    // Later records stay if the job is to repeat them, so that another early end loses none.
    const bool is_repeated =
        !options_.overwrite && !found.history.run_id.empty() && found.history.changes == takeover_.history.changes;
    if (!job_.checkpoint && !is_repeated) return {};
    return {.is_continued = true, .records = earlier, .records_kept = is_repeated ? std::ssize(found.times) : earlier};
  }

  /// Whether the stream's records up to the job's start are those of the job's run.
  [[nodiscard]] bool is_of_run(const StreamContents& found) const {
    if (!found.problem.empty()) return false;
    if (found.history.run_id.empty() && !continues_) {
      // A first job of revision 0091892 that is given again.
      return have_same_settings(found.settings, job_.setup.settings) &&
             (!job_.checkpoint || found.records_until(job_.start.time) == 0);
    }
    if (!found.history.run_id.empty() && found.history.run_id != takeover_.history.run_id) return false;
    // Copies of a folder share an identity, but part where their settings do.
    const double parted = parting_time(found.history, takeover_.history);
    return parted >= job_.start.time || found.records_until(parted) == std::ssize(found.times);
  }

  StreamStart remove_other_run(const fs::path& file) {
    if (job_.checkpoint) {
      return remove(file, fmt::format("is of another run than {}. Choose another --output, or replace that run with "
                                      "--overwrite.",
                                      job_.checkpoint->path.string()));
    }
    if (options_.restart.empty() && !folder_.checkpoints().empty()) {
      return remove(file, "exists. Go on with --restart latest, or replace it with --overwrite.");
    }
    return remove(file,
                  "exists, and is of a run with other settings or inputs. No checkpoint is there to go on from. Give "
                  "that run's command again, choose another --output, or replace it with --overwrite.");
  }

  /// A stream then starts anew.
  StreamStart remove(const fs::path& file, const std::string& refusal) {
    if (fs::is_directory(file)) throw InputError(file.string() + " is a folder. Move it away.");
    if (!options_.overwrite) throw InputError(fmt::format("{} {}", file.string(), refusal));
    takeover_.removed.push_back(file);
    return {};
  }

  const Job& job_;
  const OutputFolder& folder_;
  const FileOptions& options_;
  std::vector<std::optional<StreamContents>> found_;  ///< for each of the job's streams
  bool continues_ = false;
  Takeover takeover_;
};

}  // namespace

void Takeover::broadcast(const Communicator& world, std::size_t stream_count) {
  const auto from_root = [&](auto& number) {
    std::array value{static_cast<double>(number)};
    world.broadcast(value);
    number = static_cast<std::remove_reference_t<decltype(number)>>(value[0]);
  };
  history = {world.broadcast(history.run_id), world.broadcast(history.changes)};
  from_root(holds_start);
  streams.resize(stream_count);
  for (StreamStart& stream : streams) {
    from_root(stream.is_continued);
    from_root(stream.records);
    from_root(stream.records_kept);
  }
}

Takeover plan_takeover(const Job& job, const OutputFolder& folder, const FileOptions& options) {
  return Planner(job, folder, options).plan();
}

}  // namespace ocean
