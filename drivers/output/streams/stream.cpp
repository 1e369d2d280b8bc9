#include "drivers/output/streams/stream.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <utility>

#include "drivers/checkpoint/checksum.hpp"
#include "drivers/checkpoint/format.hpp"
#include "drivers/output/streams/region.hpp"
#include "drivers/output/streams/streamfunctions.hpp"

namespace ocean {
namespace {

constexpr Count most_records = std::numeric_limits<std::int32_t>::max();

/// The nodes of a variable's quantity that it needs for a region.
Box nodes_needed(const StreamVariable& variable, const Grid& grid, const Box& cells) {
  Box nodes = nodes_of(grid, cells, variable.probe.at);
  if (!variable.probe.has_levels) nodes.z = {0, 1};
  if (variable.reduction == Reduction::overturning) nodes.z.begin = 0;
  if (variable.reduction == Reduction::barotropic) nodes.y = {0, std::min(cells.y.end + 1, grid.ny)};
  if (variable.reduction == Reduction::courant) nodes = {};
  return nodes;
}

}  // namespace

Stream::Stream(StreamConfig config, std::filesystem::path path, Model& model, Storage& storage,
               const RunDescription& run)
    : config_(std::move(config)), path_(std::move(path)), model_(&model), storage_(&storage), run_(&run) {
  for (const StreamVariable& variable : config_.variables) {
    model.diagnostics().prepare(variable.probe);
    samplers_.emplace_back(model, variable.probe, nodes_needed(variable, model.config().grid, config_.cells),
                           config_.mean, storage.world());
  }
}

Stream::~Stream() {
  std::error_code ignored;
  if (is_unnamed_ && storage_->world().rank() == 0) remove(unfinished_name(path_), ignored);
}

void Stream::restore(const CheckpointReader& checkpoint) {
  if (checkpoint.find_number(saved_name("definition")) != checksum_of(definition())) return;
  mean_start_ = checkpoint.find_number(saved_name("start")).value_or(0);
  mean_weight_ = checkpoint.find_number(saved_name("weight")).value_or(0);
  weight_due_ = checkpoint.find_number(saved_name("due")).value_or(0);
  for (std::size_t n = 0; mean_weight_ > 0 && n < samplers_.size(); ++n) {
    checkpoint.restore(samplers_[n].saved_as(saved_name("sum." + config_.variables[n].name)));
  }
}

void Stream::prepare(const StreamStart& start, bool starts_simulation) {
  records_ = start.records;
  records_kept_ = start.records_kept;
  if (start.is_continued) return;
  is_unnamed_ = true;
  file_ = create_stream_file(unfinished_name(path_), config_, model_->config().grid, *run_, *storage_);
  if (starts_simulation && !config_.mean) write_record();
  storage_->sync(file_);
}

void Stream::take_over() {
  file_ = {};
  file_ = storage_->open(path_, [&] {
    if (is_unnamed_) return publish(unfinished_name(path_), path_);
    // In this order, so that the history never claims records of other settings.
    ClassicFile(path_, ClassicFile::Access::write).keep_records(records_kept_);
    write_history(path_, run_->history);
  });
  is_unnamed_ = false;
}

void Stream::accumulate(double dt) {
  if (!config_.mean) return;
  const bool starts = mean_weight_ == 0;
  if (starts) mean_start_ = model_->clock().time;
  for (Sampler& sampler : samplers_) sampler.accumulate(weight_due_ + dt / 2, starts);
  weight_due_ = dt / 2;
  mean_weight_ += dt;
}

void Stream::prepare_checkpoint(OutputState& state) {
  storage_->sync(file_);
  state.numbers[checkpoint_format::record_count_name(config_.name)] = static_cast<double>(records_);
  if (mean_weight_ == 0) return;
  state.numbers[saved_name("definition")] = checksum_of(definition());
  state.numbers[saved_name("start")] = mean_start_;
  state.numbers[saved_name("weight")] = mean_weight_;
  state.numbers[saved_name("due")] = weight_due_;
  for (std::size_t n = 0; n < samplers_.size(); ++n) {
    state.fields.push_back(samplers_[n].saved_as(saved_name("sum." + config_.variables[n].name)));
  }
}

void Stream::write_record() {
  if (records_ == most_records) throw RunError(fmt::format("{} can hold no more records.", path_.string()));
  const double time = model_->clock().time;
  storage_->write_from_root({file_, "time", records_}, {config_.mean ? (mean_start_ + time) / 2 : time});
  if (config_.mean) storage_->write_from_root({file_, "time_bounds", records_}, {mean_start_, time});
  for (std::size_t n = 0; n < samplers_.size(); ++n) {
    const StreamVariable& variable = config_.variables[n];
    if (config_.mean) samplers_[n].accumulate(weight_due_, false);
    write_variable(variable, samplers_[n], config_.mean ? variable.scale / mean_weight_ : variable.scale);
  }
  mean_weight_ = weight_due_ = 0;
  if (++records_ <= records_kept_) return;
  storage_->when_written([file = file_.on_root, records = records_] { file->count_records(records); });
}

void Stream::write_variable(const StreamVariable& variable, Sampler& sampler, double scale) {
  const Destination to{file_, variable.name, records_};
  switch (variable.reduction) {
    case Reduction::none: {
      const auto read_scaled = [&](std::size_t piece, const Box& part, std::span<double> values) {
        sampler.read(piece, part, values);
        if (scale == 1) return;
        for (double& value : values) value *= scale;
      };
      return storage_->write(to, sampler.pieces(), read_scaled, missing);
    }
    case Reduction::total: {
      ExactSum total;
      for (const double row : sampler.row_sums()) total += std::isnan(row) ? 0 : row;
      return storage_->write_from_root(to, {scale * total.value()});
    }
    case Reduction::overturning:
      return write_overturning(sampler, scale, config_.cells, *storage_, to);
    case Reduction::barotropic:
      return write_barotropic(sampler, scale, config_.cells, *storage_, to);
    case Reduction::courant:
      return storage_->write_from_root(to, {model_->health().crossing_rate * model_->clock().last_dt});
  }
}

std::string Stream::saved_name(const std::string& part) const { return fmt::format("mean.{}.{}", config_.name, part); }

}  // namespace ocean
