#include "drivers/output/recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "drivers/checkpoint/format.hpp"
#include "drivers/commands/process.hpp"
#include "drivers/output/streams/stream_settings.hpp"
#include "drivers/run/say.hpp"

namespace ocean {
namespace {

/// [s], on a slow file system.
double guess_checkpoint_cost(const Model& model, Writers writers, const Communicator& world) {
  constexpr double bytes_per_second = 100e6;  // from each rank that writes
  const auto fields = std::ranges::count_if(
      model.fields(), [](const FieldInfo& field) { return field.has_levels && field.role != FieldRole::diagnostic; });
  const auto bytes = static_cast<double>(fields * model.config().grid.nodes(ccc).size()) * sizeof(double);
  return bytes / bytes_per_second / (writers == Writers::one ? 1 : world.size());
}

}  // namespace

Recorder::Recorder(RunFiles& files, const Plan& plan, Model& model, const StopRequest& stop, const Communicator& world)
    : files_(files),
      model_(model),
      world_(world),
      stop_(stop),
      path_(files.options().output),
      description_{plan.name, files.setup(), plan.epoch},
      checkpoint_schedule_(read_schedule(plan.settings, "checkpoints")),
      storage_(plan.settings.choice<Writers>("run.writers"), world),
      before_(model.clock()) {
  if (!plan.settings.is("checkpoints.every", "never")) {
    pace_.emplace(guess_checkpoint_cost(model, plan.settings.choice<Writers>("run.writers"), world));
  }
  for (StreamConfig& config : read_streams(plan.settings, model)) {
    const std::filesystem::path file = path_ / (config.name + ".nc");
    streams_.emplace_back(std::move(config), file, model, storage_, description_);
  }
  decide_on_files(describe_job(plan));
  if (files.checkpoint() != nullptr) restore(*files.checkpoint());
}

Job Recorder::describe_job(const Plan& plan) const {
  const CheckpointReader* checkpoint = files_.checkpoint();
  Job job{.setup = description_.setup, .start = model_.clock()};
  if (checkpoint != nullptr) {
    job.checkpoint = {checkpoint->path(), checkpoint->label()};
  } else {
    job.state_hash = model_.state_hash();
  }
  const double steps_left = plan.settings.find_number("time.steps").value_or(0) - static_cast<double>(job.start.step);
  job.end_time = plan.end_time.value_or(job.start.time + steps_left * plan.step.dt) + 1e-3 * plan.step.dt;
  for (const Stream& stream : streams_) {
    const std::string count = checkpoint_format::record_count_name(stream.name());
    const double records = checkpoint != nullptr ? checkpoint->find_number(count).value_or(0) : 0;
    job.streams.push_back({stream.path(), stream.definition(), static_cast<Count>(records)});
  }
  if (checkpoint != nullptr) job.loss = checkpoint->find_loss(model_);
  return job;
}

void Recorder::decide_on_files(const Job& job) {
  Takeover& takeover = takeover_.emplace();
  world_.on_root([&] {
    for (const Stream& stream : streams_) {
      files_.check_is_free(stream.path());
      files_.check_is_free(unfinished_name(stream.path()));
    }
    takeover = plan_takeover(job, files_.folder(), files_.options());
    for (const std::filesystem::path& file : takeover.removed) files_.check_is_free(file);
  });
  takeover.broadcast(world_, streams_.size());
  description_.history = takeover.history;
  if (takeover.holds_start) saved_step_ = job.start.step;
}

void Recorder::restore(const CheckpointReader& checkpoint) {
  for (const SavedField& ledger : saved_ledgers()) {
    if (checkpoint.holds(ledger.name)) checkpoint.restore(ledger);
  }
  for (Stream& stream : streams_) stream.restore(checkpoint);
}

void Recorder::take_over_folder() {
  if (!takeover_) return;
  storage_.flush();
  world_.on_root([&] {
    files_.folder().clear(takeover_->removed);
    if (files_.checkpoint() == nullptr) files_.folder().note_start();
  });
  for (Stream& stream : streams_) stream.take_over();
  takeover_.reset();
  first_step_at_ = seconds_since_launch();
}

void Recorder::before_step(double dt) {
  for (Stream& stream : streams_) stream.accumulate(dt);
}

void Recorder::between_steps(Run& run) {
  if (run.steps_taken() == 0) {
    auto start = takeover_.value().streams.begin();
    return run.phases.within(Phase::output, [&] {
      for (Stream& stream : streams_) stream.prepare(*start++, files_.checkpoint() == nullptr);
    });
  }
  if (takeover_) {
    run.health();
    run.phases.within(Phase::output, [&] { take_over_folder(); });
  }
  for (Stream& stream : streams_) {
    if (stream.is_due(before_)) run.phases.within(Phase::output, [&] { stream.write_record(); });
  }
  if (checkpoint_schedule_ && checkpoint_schedule_->is_due(before_, model_.clock(), description_.epoch)) {
    checkpoint(run, true);
    if (pace_) pace_->note_written(seconds_of_stepping());
  }
  before_ = model_.clock();
  if (!run.is_checked()) return;
  storage_.poll();
  checkpoint_by_wall_time(run);
  const auto reason = stop_.reason(world_);
  if (reason) run.stop_early();
  if (reason && run.stopped_early()) stop_reason_ = *reason;
}

void Recorder::checkpoint_by_wall_time(Run& run) {
  if (!pace_) return;
  const double start = seconds_of_stepping();
  if (!pace_->is_due(start)) return;
  checkpoint(run, false);
  run.phases.within(Phase::output, [&] { storage_.flush(); });
  const double end = seconds_of_stepping();
  pace_->note_cost(end - start);
  pace_->note_written(end);
}

double Recorder::seconds_of_stepping() const {
  std::array seconds{seconds_since_launch() - first_step_at_};
  world_.max(seconds);
  return seconds[0];
}

void Recorder::finish(Run& run) {
  take_over_folder();
  checkpoint(run, false);
  storage_.flush();
  if (world_.rank() != 0 || !run.stopped_early()) return;
  say("Stopped by {} at {}. Go on with --restart latest.\n", stop_reason_,
      checkpoint_path(path_, model_.clock().step).string());
}

void Recorder::checkpoint(Run& run, bool is_scheduled) {
  const Count step = model_.clock().step;
  if (saved_step_ == step) return;
  run.health();
  const Epoch& epoch = description_.epoch;
  const StoredCheckpoint stored{checkpoint_path(path_, step),
                                {.history = description_.history,
                                 .setup = description_.setup,
                                 .calendar = calendar_name(epoch.calendar),
                                 .start_date = format_date(epoch.start),
                                 .is_scheduled = is_scheduled,
                                 .is_doubtful = run.is_doubtful()}};
  run.phases.within(Phase::output, [&] {
    OutputState state{saved_ledgers()};
    for (Stream& stream : streams_) stream.prepare_checkpoint(state);
    write_checkpoint(stored.path, model_, state, stored.label, storage_,
                     [&files = files_, stored] { files.folder().add_checkpoint(stored); });
  });
  saved_step_ = step;
}

std::vector<SavedField> Recorder::saved_ledgers() const {
  const Grid& grid = model_.config().grid;
  const Pieces pieces = pieces_on_tiles(grid, model_.partition(), ccc, {{0, grid.nx}, {0, grid.ny}}, world_);
  std::vector<SavedField> fields;
  for (const Ledger& ledger : model_.diagnostics().ledgers()) {
    fields.push_back({ledger.name, pieces,
                      [=](std::size_t n, const Box& part, std::span<double> values) {
                        ledger.tiles[pieces.held[n].tile].download(values, pieces.held[n].start_of(part));
                      },
                      [=](std::size_t n, const Box& part, std::span<const double> values) {
                        ledger.tiles[pieces.held[n].tile].upload(values, pieces.held[n].start_of(part));
                      }});
  }
  return fields;
}

}  // namespace ocean
