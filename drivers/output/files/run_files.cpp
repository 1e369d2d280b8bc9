#include "drivers/output/files/run_files.hpp"

#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <utility>

#include "core/version.hpp"
#include "drivers/output/files/inputs.hpp"
#include "drivers/run/say.hpp"
#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

namespace fs = std::filesystem;

/// Such as /dev/stdout.
bool is_pipe_or_device(const fs::path& path) {
  std::error_code unknown;
  return fs::is_other(path, unknown);
}

bool is_a_report(const fs::path& path) {
  std::string brace;
  std::string first_key;
  std::ifstream(path) >> brace >> first_key;
  return brace == "{" && first_key == "\"case\":";
}

InputError clash(const RequestedFile& destination, const std::string& other) {
  InputError error(fmt::format("{} and {} name the same file, {}. Choose another name.", destination.given_by, other,
                               destination.path.string()));
  return error;
}

}  // namespace

RunFiles::RunFiles(FileOptions options, const Case& asked, const std::string& settings_file, const Communicator& world)
    : options_(std::move(options)),
      world_(world),
      setup_{.settings = portable_settings(asked.settings), .revision = std::string(revision())} {
  std::string checkpoint;
  world.on_root([&] {
    if (!options_.output.empty()) folder_.emplace(options_.output);
    checkpoint = choose_checkpoint();
    setup_.inputs = describe_inputs(asked);
    inputs_ = files_read_by(asked);
    for (const std::string& input : {settings_file, checkpoint}) {
      if (std::error_code missing; fs::exists(input, missing)) inputs_.emplace_back(input);
    }
    if (!options_.save.empty()) claim({options_.save, options_.overwrite, "--save"});
    if (options_.report.empty() || is_pipe_or_device(options_.report)) return;
    // Every job of a chain is the same command, so it replaces the report of the one before.
    const bool follows_a_job = !options_.restart.empty() && is_a_report(options_.report);
    claim({options_.report, options_.overwrite || follows_a_job, "--report"});
  });
  setup_.inputs = world.broadcast(setup_.inputs);
  checkpoint = world.broadcast(checkpoint);
  if (!checkpoint.empty()) checkpoint_.emplace(checkpoint, asked.settings.choice<Writers>("run.writers"), world);
}

std::string RunFiles::choose_checkpoint() const {
  if (!options_.restarts_from_latest()) return options_.restart;
  if (!folder_) throw InputError("--restart latest needs --output.");
  return folder_->checkpoints().empty() ? "" : folder_->checkpoints().back().path.string();
}

void RunFiles::claim(const RequestedFile& destination) {
  refuse_if_input(destination, inputs_);
  for (const RequestedFile& other : destinations_) {
    if (is_same_file(destination.path, other.path)) throw clash(other, destination.given_by);
  }
  if (folder_ && has_checkpoint_name(destination.path) &&
      is_same_file(destination.path, folder_->path() / destination.path.filename())) {
    throw clash(destination, "a checkpoint of --output");
  }
  claims_.emplace_back(destination);
  destinations_.push_back(destination);
}

void RunFiles::check_is_free(const fs::path& file) const {
  refuse_if_input({.path = file, .given_by = "--output would write"}, inputs_);
  for (const RequestedFile& destination : destinations_) {
    if (is_same_file(destination.path, file)) throw clash(destination, "a stream of --output");
  }
}

void RunFiles::resume(Model& model, const Plan& plan) const {
  if (!checkpoint_) return;
  checkpoint_->resume(model);
  const Clock& clock = model.clock();
  const std::string path = checkpoint_->path().string();
  const std::string place = fmt::format("step {}, model time {}", clock.step, format_duration(clock.time));
  if (static_cast<double>(clock.step) > plan.settings.find_number("time.steps").value_or(HUGE_VAL) ||
      clock.time - clock.last_dt / 2 > plan.end_time.value_or(HUGE_VAL)) {
    throw InputError(fmt::format(
        "{} is at {}, after the end of this run. --steps and --duration count from the start of the simulation.", path,
        place));
  }
  if (world_.rank() != 0) return;
  say("Restarting from {}: {}\n", path, place);
  for (const std::string& change : changes_between(checkpoint_->label().setup, setup_)) {
    say("  {:<10} {}\n", "changed", change);
  }
  if (checkpoint_->label().is_doubtful) {
    say("  {:<10} its flow may be about to blow up; the last checkpoint before that was kept too\n", "warning");
  }
}

}  // namespace ocean
