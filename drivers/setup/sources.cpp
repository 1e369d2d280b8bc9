#include "drivers/setup/sources.hpp"

#include <algorithm>

#include "core/scramble.hpp"
#include "drivers/input/formula_source.hpp"
#include "drivers/input/linear_source.hpp"
#include "drivers/input/state_file.hpp"

namespace ocean {
namespace {

/// Each setting draws its own noise.
std::uint64_t seed_of(const std::string& key, std::uint64_t seed) {
  for (const char letter : key) seed = scrambled(seed + static_cast<unsigned char>(letter));
  return seed;
}

/// 1 or -1, to turn a variable in a state file to the quantity's sign. Kinematic fluxes there are positive upward.
double sign_of(const Quantity& quantity, const netcdf::Variable& variable, const Settings& settings) {
  const std::string key = quantity.key + ".positive";
  if (settings.given(key)) return settings.is(key, quantity.positive) ? 1 : -1;
  if (quantity.positive != "down") return 1;
  const std::string name = variable.attributes().text("standard_name").value_or("");
  if (name.find("upward") != std::string::npos) return -1;
  if (name.find("downward") != std::string::npos || name.find("into_sea_water") != std::string::npos) return 1;
  throw settings.error(key, R"(must be set to "up" or "down", since {} has no standard_name that gives its sign.)",
                       variable.where());
}

}  // namespace

Sources::Sources(const Settings& settings, const Inputs& inputs, Grid grid, const Communicator& world)
    : settings_(settings), inputs_(inputs), grid_(std::move(grid)), world_(world) {}

SharedSource Sources::make(const Quantity& quantity) {
  const auto value = settings_.find(quantity.key);
  if (value ? *value == Value("none") : !settings_.given(quantity.key)) return nullptr;
  SharedSource source = value ? from_value(quantity, *value) : from_variable(quantity);
  if (source->varies_with_depth() && !quantity.has_levels) {
    throw settings_.error(quantity.key, "varies with depth, but it is a map without levels.");
  }
  if (source->varies_in_time() && !quantity.may_vary_in_time) {
    throw settings_.error(quantity.key, "varies in time, but it is used only at the start.");
  }
  return source;
}

SharedSource Sources::from_value(const Quantity& quantity, const Value& value) const {
  if (const auto* number = std::get_if<double>(&value)) return std::make_shared<ConstantSource>(*number);
  const std::uint64_t seed = seed_of(quantity.key, settings_.integer("initial.seed"));
  return std::make_shared<FormulaSource>(std::get<std::string>(value), settings_.where(quantity.key),
                                         quantity.has_levels, seed, formula_interval_);
}

SharedSource Sources::from_variable(const Quantity& quantity) {
  const netcdf::File file = file_of(quantity.key);
  const netcdf::Variable variable = file.variable(settings_.text(quantity.key + ".variable"));
  if (quantity.positive.empty() && settings_.given(quantity.key + ".positive")) {
    throw settings_.error(quantity.key + ".positive", "is only for a flux through the surface.");
  }

  if (const auto mismatch = grid_mismatch(file, variable, grid_, quantity.at)) {
    // A variable on a grid of its own, or with a time axis, is regridded here.
    throw InputError(fmt::format("{} is not on the model's grid: {}.", variable.where(), *mismatch));
  }

  const std::string units = settings_.given(quantity.key + ".units")
                                ? settings_.text(quantity.key + ".units")
                                : variable.attributes().text("units").value_or(quantity.units);
  if (!quantity.units.empty() && units != quantity.units) {
    throw InputError(
        fmt::format("{} is in '{}', but {} is in '{}'.", variable.where(), units, quantity.key, quantity.units));
  }
  return scaled(sign_of(quantity, variable, settings_), state_variable_source(variable));
}

netcdf::File Sources::file_of(const std::string& key) const {
  const std::string name = settings_.text(key + ".variable");
  if (settings_.given(key + ".file")) return netcdf::File::open(settings_.text(key + ".file"));
  const auto file = std::find_if(inputs_.rbegin(), inputs_.rend(), [&](const auto& input) { return input.find(name); });
  if (file != inputs_.rend()) return *file;
  const InputError error = settings_.error(key, "is the variable '{}', but no file of --input holds it.", name);
  if (inputs_.empty()) throw MissingInput(error);
  throw InputError(error);
}

}  // namespace ocean
