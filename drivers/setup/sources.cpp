#include "drivers/setup/sources.hpp"

#include <optional>

#include "core/scramble.hpp"
#include "drivers/input/cf/text.hpp"
#include "drivers/input/formula_source.hpp"
#include "drivers/input/state_file.hpp"
#include "drivers/setup/constants.hpp"
#include "drivers/setup/surveys.hpp"

namespace ocean {
namespace {

/// Each setting draws its own noise.
std::uint64_t seed_of(const std::string& key, std::uint64_t seed) {
  for (const char letter : key) seed = scrambled(seed + static_cast<unsigned char>(letter));
  return seed;
}

/// The setting of a vector's other component, if this is one of a vector.
std::optional<std::string> other_component(const Quantity& quantity) {
  std::string key = quantity.key;
  if (quantity.at == ccc || key.ends_with(".mask")) return std::nullopt;
  if (key.starts_with("fields.")) {
    key.at(std::string_view("fields.").size()) = quantity.at == fcc ? 'v' : 'u';
  } else {
    key.back() = quantity.at == fcc ? 'y' : 'x';
  }
  return key;
}

/// MOM6 and NEMO call "zonal" what follows their grid lines, so only these words count.
bool is_east_or_north(const netcdf::Variable& variable) {
  const std::string standard_name = attribute(variable, "standard_name");
  const std::string name = standard_name.empty() ? attribute(variable, "long_name") : standard_name;
  return contains(name, "eastward") || contains(name, "northward");
}

}  // namespace

Sources::Sources(const Settings& settings, const Inputs& inputs, const Grid& grid,
                 const std::optional<Resumed>& resumed, const Communicator& world)
    : settings_(settings),
      resumed_(resumed),
      world_(world),
      constants_(constants_of(settings)),
      variables_(settings, inputs, grid, notes_),
      floor_(std::make_shared<SeaFloor>(grid, nullptr)) {}

SharedSource Sources::make(const Quantity& quantity) {
  SharedSource own = as_given(quantity);
  const auto other_key = other_component(quantity);
  if (!other_key) return own;
  Quantity other = quantity;
  other.key = *other_key;
  const Axis axis = quantity.at == fcc ? X : Y;
  const Axis across = axis == X ? Y : X;
  const auto own_way = orientation(quantity, axis);
  const auto other_way = orientation(other, across);
  if (!own_way && !other_way) return own;
  const auto part = [](const std::optional<VectorPart>& way, Axis line, const SharedSource& source) {
    return way ? VectorPart{source, way->heading} : along_lines(line, source);
  };
  return along_grid_line(axis, part(own_way, axis, own), part(other_way, across, as_given(other)));
}

std::optional<VectorPart> Sources::orientation(const Quantity& quantity, Axis axis) {
  const Grid& grid = floor_->grid;
  const std::string& key = quantity.key;
  auto geographic = grid.tripolar ? std::optional(axis == X ? eastward(nullptr) : northward(nullptr)) : std::nullopt;
  if (!variables_.is_named(key)) {
    // The numbers and formulas of [fields] follow the grid lines.
    return settings_.given(key) && !settings_.is(key, "none") && !key.starts_with("fields.") ? geographic
                                                                                             : std::nullopt;
  }
  if (variables_.is_state(key)) return std::nullopt;
  const Variables::Found& found = variables_.find(key);
  const Variables::Map& map = variables_.map(quantity);
  if (!map.series->axes().curvilinear || is_east_or_north(found.variable)) return geographic;
  if (is_on_tripolar_nodes(found.file, found.variable, grid, axis == X ? fcc : cfc)) return std::nullopt;
  notes_.add(key, "turned from its own grid's lines");
  return VectorPart{nullptr, [mesh = map.file_grid, axis](const Grid& model, Location at, Count i, Count j) {
                      return mesh->line_at(axis, model.position(at, i, j));
                    }};
}

SharedSource Sources::as_given(const Quantity& quantity) {
  const auto value = settings_.find(quantity.key);
  if (value ? *value == Value("none") : !settings_.given(quantity.key)) return nullptr;
  SharedSource& source = made_[{quantity.key, quantity.at.x_face, quantity.at.y_face}];
  if (source) return source;
  source = value ? from_value(quantity, *value) : from_variable(quantity);
  if (source->varies_with_depth() && !quantity.has_levels) {
    throw settings_.error(quantity.key, "varies with depth, but it is a map without levels.");
  }
  if (source->varies_in_time() && !quantity.may_vary_in_time) {
    throw settings_.error(quantity.key, "varies in time, but it is used only at the start.");
  }
  if (quantity.flux == Quantity::Flux::runoff) {
    notes_.add(quantity.key, "moved to the nearest sea, and spread there");
    if (value || variables_.is_state(quantity.key)) {
      source = column_runoffs_.emplace_back(std::make_shared<ColumnRunoff>(source, floor_->grid, river_mouths()));
    }
  }
  const auto forcing = source->varies_in_time() ? std::dynamic_pointer_cast<const FileSource>(source) : nullptr;
  source = guarded(source, with_range_of_teos10(quantity), forcing);
  if (forcing) {
    const auto checked = std::make_shared<CheckedForcing>(forcing, source, floor_->grid);
    dates_.add_forcing(checked);
    source = checked;
  }
  return source = in_teos10(source, quantity);
}

SharedSource Sources::from_value(const Quantity& quantity, const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return std::make_shared<ConstantSource>(*number);
  const std::uint64_t seed = seed_of(quantity.key, settings_.integer("initial.seed"));
  const auto formula = [&](const SharedGeography& geography) {
    return std::make_shared<FormulaSource>(std::get<std::string>(value), settings_.where(quantity.key),
                                           quantity.has_levels, seed, formula_interval_, geography, constants_);
  };
  const auto source = formula(geography_);
  // The survey's positions are of no use later.
  if (source->is_of_position() &&
      is_same_everywhere(*formula(std::make_shared<Geography>()), quantity.at, floor_->grid, world_)) {
    notes_.add(quantity.key,
               "a formula of position that is the same everywhere on this grid; for a range of "
               "longitudes, use lon_between(lon, west, east)");
  }
  return source;
}

SharedSource Sources::guarded(SharedSource source, const Quantity& quantity,
                              const std::shared_ptr<const FileSource>& forcing) {
  if (!quantity.possible || (resumed_ && !quantity.may_vary_in_time)) return source;
  const std::string where = settings_.where(quantity.key);
  // A formula for forcing may stray where a mask hides it, or by night.
  if (!quantity.may_vary_in_time || variables_.is_named(quantity.key)) {
    const auto where_in_file = [where, forcing, key = quantity.key](Count record) {
      return forcing ? fmt::format("{} as {}", forcing->series().maps->where(record), key) : where;
    };
    source = refusing_impossible(source, quantity, where_in_file, floor_);
  }
  checks_.emplace_back(
      [this, source, quantity, where] { try_columns(*source, first_time(), quantity, where, *floor_, world_); });
  return source;
}

void Sources::check_values() const {
  for (const std::function<void()>& check : checks_) check();
}

std::function<void(double)> Sources::record_reader() const {
  const auto gather_runoff = [runoffs = column_runoffs_, world = world_](double time) {
    for (const auto& runoff : runoffs) runoff->gather(time, world);
  };
  gather_runoff(first_time());
  return [gather_runoff, check = dates_.record_checker(first_time(), world_)](double time) {
    gather_runoff(time);
    check(time);
  };
}

}  // namespace ocean
