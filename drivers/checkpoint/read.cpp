#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "drivers/checkpoint/checkpoint.hpp"
#include "drivers/checkpoint/checksum.hpp"
#include "drivers/checkpoint/format.hpp"
#include "drivers/output/storage/file_share.hpp"

namespace ocean {

namespace format = checkpoint_format;

CheckpointReader::CheckpointReader(std::filesystem::path path, Writers writers, const Communicator& world)
    : path_(std::move(path)), world_(world) {
  world.on_root([&] { label_ = CheckpointLabel::read(file_.emplace(netcdf::File::open(path_))); });
  if (uses_mpi_io(writers, path_, world)) shared_.emplace(path_, SharedFile::Access::read, world);
  world.agree([&] {
    if (file_ || !shared_) bytes_.emplace(path_, ClassicFile::Access::read);
  });
  const std::optional<double> label_checksum = find_number(format::label_checksum);
  world.on_root([&] {
    if (label_checksum && label_checksum != label_.checksum()) throw damaged("its description");
    if (label_.start_date.empty()) take_dates_from_streams();
  });
  label_.broadcast(world);
}

void CheckpointReader::take_dates_from_streams() {
  const std::string prefix = format::record_count_name("");
  for (const netcdf::Variable& variable : file_->variables()) {
    if (!variable.name().starts_with(prefix)) continue;
    const auto stream = path_.parent_path() / (variable.name().substr(prefix.size()) + ".nc");
    try {
      const netcdf::Attributes time = netcdf::File::open(stream).variable("time").attributes();
      const std::string units = time.text("units").value_or("");
      label_.start_date = units.substr(std::min(units.size(), std::string_view("seconds since ").size()));
      label_.calendar = time.text("calendar").value_or("");
      return;
    } catch (const InputError&) {
      continue;  // it was moved, or is cut short
    }
  }
}

Resumed CheckpointReader::resumed(const Settings& settings) const {
  Resumed known{.checkpoint = path_,
                .time = number("clock.time"),
                .bottom_checksum = number("grid.bottom_checksum"),
                .changes = differences(label_.setup.settings, portable_settings(settings))};
  const auto calendar = parse_calendar(label_.calendar);
  if (const auto start = calendar ? parse_date(label_.start_date, *calendar) : std::nullopt) {
    known.epoch = Epoch{*calendar, *start};
  }
  return known;
}

void CheckpointReader::resume(Model& model) const {
  for (const auto& [name, value] : format::grid_numbers(model, world_)) {
    const double stored = number(name);
    if (stored == value) continue;
    if (name.ends_with("_checksum")) {
      throw InputError(fmt::format("{} is from another grid: its {} from this run's. {}", path_.string(),
                                   name == "grid.bottom_checksum" ? "bottom differs" : "levels differ",
                                   way_to_another_grid));
    }
    throw InputError(fmt::format("{} is from another grid: its {} is {}, but this run's is {}.", path_.string(), name,
                                 stored, value));
  }
  for (const SavedField& field : format::fields_of(model, world_)) restore(field);
  model.resume({static_cast<Count>(number("clock.step")), number("clock.time"), number("clock.last_dt")});
}

std::optional<std::string> CheckpointReader::find_loss(const Model& model) const {
  std::string loss;
  world_.on_root([&] {
    const auto& variables = bytes_->header().variables;
    if (model.config().precision == Precision::f32 && variables.at("u").value_bytes == sizeof(double)) loss = "Float64";
    for (const auto& [name, place] : variables) {
      // Only the state and the transports have a checksum and a name without a dot.
      const bool is_state = name.find('.') == std::string::npos && variables.contains(format::checksum_name(name));
      if (is_state && std::ranges::count(model.fields(), name, &FieldInfo::name) == 0) loss = "the tracer " + name;
    }
  });
  loss = world_.broadcast(loss);
  return loss.empty() ? std::nullopt : std::optional(loss);
}

bool CheckpointReader::holds(const std::string& variable) const {
  std::array found{file_ && file_->find(variable) ? 1.0 : 0.0};
  world_.broadcast(found);
  return found[0] != 0;
}

std::optional<double> CheckpointReader::find_number(const std::string& name) const {
  if (!holds(name)) return std::nullopt;
  std::array value{0.0};
  world_.on_root([&] {
    const netcdf::Variable variable = file_->variable(name);
    if (!variable.dimensions().empty()) throw damaged(name);
    value[0] = bytes_->value(name);
    if (variable.attributes().numbers("checksum") != std::vector{checksum_of(value)}) throw damaged(name);
  });
  world_.broadcast(value);
  return value[0];
}

double CheckpointReader::number(const std::string& name) const {
  if (const auto value = find_number(name)) return *value;
  throw damaged(name);
}

void CheckpointReader::restore(const SavedField& field) const {
  const Pieces& pieces = field.pieces;
  const FilePlace place = place_from_root(world_, [&] {
    const auto variable = file_->find(field.name);
    if (!variable) {
      throw InputError(fmt::format("{} has no field {}: it is from a run with other tracers, closures or time stepper.",
                                   path_.string(), field.name));
    }
    const FilePlace found = bytes_->header().place_of(field.name, 0);
    const bool is_real = found.value_bytes == sizeof(float) || found.value_bytes == sizeof(double);
    if (!is_real || variable->dimensions() != format::dimensions_of(pieces.whole)) throw damaged(field.name);
    return found;
  });

  Checksum sum;
  for (const Range levels : rounds_of(pieces, world_)) {
    FileShare share(pieces.whole, place, pieces.held_boxes(), levels);
    if (shared_) {
      shared_->read(share.runs(), share.bytes());
    } else {
      world_.agree([&] { bytes_->read(share.runs(), share.bytes()); });
    }
    share.unpack([&](std::size_t piece, const Box& part, std::span<double> values) {
      if (std::isnan(field.land)) std::ranges::replace(values, fill_value, field.land);
      sum.add(pieces.whole, part, values, field.land);
      field.write(piece, part, values);
    });
  }
  sum.sum_over_ranks(world_);
  world_.on_root([&] {
    if (bytes_->value(format::checksum_name(field.name)) != sum.value()) throw damaged(field.name);
  });
}

InputError CheckpointReader::damaged(const std::string& part) const {
  InputError error(fmt::format("{} is damaged: {} is not as it was written. Restart from an earlier checkpoint.",
                               path_.string(), part));
  return error;
}

}  // namespace ocean
