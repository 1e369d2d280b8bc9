#include "drivers/output/streams/stream.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "drivers/checkpoint/checksum.hpp"
#include "drivers/output/streams/region.hpp"
#include "drivers/output/streams/stream_file.hpp"

namespace ocean {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();
constexpr Count most_records = std::numeric_limits<std::int32_t>::max();

double or_zero(double value) { return std::isnan(value) ? 0 : value; }

/// The nodes of a variable's quantity that it needs for a region.
Box nodes_needed(const Variable& variable, const Grid& grid, const Box& cells) {
  Box nodes = nodes_of(grid, cells, variable.probe.at);
  if (!variable.probe.has_levels) nodes.z = {0, 1};
  if (variable.reduction == Reduction::overturning) nodes.z.begin = 0;
  if (variable.reduction == Reduction::barotropic) nodes.y = {0, std::min(cells.y.end + 1, grid.ny)};
  if (variable.reduction == Reduction::courant) nodes = {};
  return nodes;
}

/// From the northward transport of each row and level, the streamfunction on the z faces of `levels`. It is positive
/// where water goes north above and south below, and NaN where neither side of a face has water.
std::vector<double> overturning(const std::vector<double>& transports, std::size_t rows, Range levels, double scale) {
  std::vector<double> psi(rows + transports.size(), missing);
  for (std::size_t n = 0; n < transports.size(); ++n) {
    if (std::isnan(transports[n])) continue;
    psi[n] = or_zero(psi[n]);
    psi[n + rows] = psi[n] - scale * transports[n];
  }
  return {psi.begin() + levels.begin * static_cast<Count>(rows), psi.end()};
}

}  // namespace

Stream::Stream(StreamConfig config, std::filesystem::path path, Model& model, Storage& storage,
               const RunDescription& run)
    : config_(std::move(config)), path_(std::move(path)), model_(&model), storage_(&storage), run_(&run) {
  for (const Variable& variable : config_.variables) {
    model.diagnostics().prepare(variable.probe);
    samplers_.emplace_back(model, variable.probe, nodes_needed(variable, model.config().grid, config_.cells),
                           config_.mean, storage.world());
  }
}

void Stream::start() {
  file_ = storage_->open(path_, [&] { create_stream_file(path_, config_, model_->config().grid, *run_); });
  if (!config_.mean) write_record();
}

void Stream::restore(const CheckpointReader& checkpoint, bool is_from_this_folder) {
  const std::string definition = definition_of(config_, run_->epoch);
  if (checkpoint.find_number(saved_name("definition")) == checksum_of(definition)) {
    mean_start_ = checkpoint.find_number(saved_name("start")).value_or(0);
    mean_weight_ = checkpoint.find_number(saved_name("weight")).value_or(0);
  }
  for (std::size_t n = 0; mean_weight_ > 0 && n < samplers_.size(); ++n) {
    checkpoint.restore(samplers_[n].saved_as(saved_name("sum." + config_.variables[n].name)));
  }

  const Communicator& world = storage_->world();
  std::array<double, 1> records{-1};
  world.agree([&] {
    if (world.rank() != 0 || !std::filesystem::exists(path_)) return;
    records[0] = static_cast<double>(records_until(path_, definition, model_->clock().time));
  });
  world.broadcast(records);
  continues_file_ = records[0] >= 0;
  records_ = continues_file_ ? static_cast<Count>(records[0]) : 0;
  const double written = checkpoint.find_number("records." + config_.name).value_or(0);
  if (is_from_this_folder && continues_file_ && records[0] < written) {
    throw InputError(
        fmt::format("{} is damaged: it has {} records up to the checkpoint, but had {}. Restore it, or move it away.",
                    path_.string(), records_, written));
  }
}

void Stream::resume() {
  file_ = storage_->open(path_, [&] {
    if (!continues_file_) create_stream_file(path_, config_, model_->config().grid, *run_);
    ClassicWriter(path_).keep_records(records_);
  });
}

void Stream::accumulate(const Clock& before) {
  if (!config_.mean) return;
  const double dt = model_->clock().last_dt;
  const bool starts = mean_weight_ == 0;
  if (starts) mean_start_ = before.time;
  for (Sampler& sampler : samplers_) sampler.accumulate(dt, starts);
  mean_weight_ += dt;
}

void Stream::prepare_checkpoint(OutputState& state) {
  storage_->when_written(file_, [file = file_] { file->sync(); });
  state.numbers["records." + config_.name] = static_cast<double>(records_);
  if (mean_weight_ == 0) return;
  state.numbers[saved_name("definition")] = checksum_of(definition_of(config_, run_->epoch));
  state.numbers[saved_name("start")] = mean_start_;
  state.numbers[saved_name("weight")] = mean_weight_;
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
    const Variable& variable = config_.variables[n];
    write_variable(variable, samplers_[n], config_.mean ? variable.scale / mean_weight_ : variable.scale);
  }
  mean_weight_ = 0;
  storage_->when_written(file_, [file = file_, records = ++records_] { file->count_records(records); });
}

void Stream::write_variable(const Variable& variable, Sampler& sampler, double scale) {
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
      for (const double row : sampler.row_sums()) total += or_zero(row);
      return storage_->write_from_root(to, {scale * total.value()});
    }
    case Reduction::overturning: {
      const auto rows = static_cast<std::size_t>(sampler.pieces().whole.y.size());
      return storage_->write_from_root(to, overturning(sampler.row_sums(), rows, config_.cells.z, scale));
    }
    case Reduction::barotropic:
      return write_barotropic(to, sampler, scale);
    case Reduction::courant:
      return storage_->write_from_root(to, {model_->health().crossing_rate * model_->clock().last_dt});
  }
}

/// The flow runs clockwise round a high. A corner is NaN if no water passes on either side of it.
void Stream::write_barotropic(const Destination& to, Sampler& sampler, double scale) {
  const Box& whole = sampler.pieces().whole;
  const Range faces{config_.cells.y.begin, config_.cells.y.end + 1};
  const auto width = static_cast<std::size_t>(whole.x.size());
  std::vector<double> psi(width);
  std::vector<bool> water_to_south(width);
  const auto pass_row = [&](Count j, std::span<const double> transports) {
    std::vector<double> row(width);
    for (std::size_t i = 0; i < width; ++i) {
      row[i] = water_to_south[i] || !std::isnan(transports[i]) ? psi[i] : missing;
      water_to_south[i] = !std::isnan(transports[i]);
      psi[i] -= scale * or_zero(transports[i]);
    }
    if (faces.contains(j)) storage_->write_from_root(to, std::move(row), (j - faces.begin) * whole.x.size());
  };
  gather_slabs(
      sampler.pieces(),
      [&](std::size_t n, const Box& part, std::span<double> values) { sampler.read(n, part, values); }, missing,
      storage_->world(),
      [&](const Box& slab, const std::vector<double>& transports) {
        for (Count j = slab.y.begin; j < slab.y.end; ++j) {
          pass_row(j, std::span(transports).subspan(static_cast<std::size_t>(slab.offset(slab.x.begin, j, 0)), width));
        }
      });
  pass_row(whole.y.end, std::vector(width, missing));
}

std::string Stream::saved_name(const std::string& part) const { return fmt::format("mean.{}.{}", config_.name, part); }

}  // namespace ocean
