#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "drivers/input/cf/map_series.hpp"
#include "drivers/input/notes.hpp"
#include "drivers/input/regrid/file_grid.hpp"
#include "drivers/setup/conversions.hpp"
#include "drivers/setup/inputs.hpp"
#include "grids/source.hpp"

namespace ocean {

/// The settings name a variable, but no file that holds it.
class MissingInput : public InputError {
 public:
  explicit MissingInput(const InputError& error) : InputError(error) {}
};

/// Finds and opens the NetCDF variables that the settings name.
class Variables {
 public:
  /// In the first of its files.
  struct Found {
    std::vector<std::filesystem::path> paths;
    netcdf::File file;
    netcdf::Variable variable;
  };

  /// A variable on a grid of its own, in a quantity's units and sign.
  struct Map {
    SharedSeries series;
    SharedFileGrid file_grid;
    Reading reading;
  };

  Variables(const Settings& settings, const Inputs& inputs, Grid grid, InputNotes& notes)
      : settings_(settings), inputs_(inputs), grid_(std::move(grid)), notes_(notes) {}

  /// Whether a setting's source is a variable, not a number or a formula.
  [[nodiscard]] bool is_named(const std::string& key) const { return !settings_.find(key) && settings_.given(key); }
  /// Whether it names a variable without a file, and no file of --input holds one of that name.
  [[nodiscard]] bool is_missing(const std::string& key) const;
  /// Throws InputError if it is not there.
  const Found& find(const std::string& key);

  /// Whether it is in a state file and can only be used as it is. A tripolar state of another grid is a map.
  [[nodiscard]] bool is_state(const std::string& key);
  /// Throws InputError unless it lies on the quantity's nodes.
  [[nodiscard]] SharedSource state(const Quantity& quantity);
  /// Throws InputError unless it covers the grid.
  const Map& map(const Quantity& quantity);

 private:
  [[nodiscard]] std::vector<std::filesystem::path> paths_of(const std::string& key) const;
  [[nodiscard]] std::optional<netcdf::File> grid_file_of(const std::string& key);
  void note_reading(const std::string& key, const Reading& reading);
  void require_interval(const std::string& key, const MapSeries& series) const;

  const Settings& settings_;
  const Inputs& inputs_;
  Grid grid_;
  InputNotes& notes_;
  std::map<std::string, Found> found_;
  std::map<std::string, Map> maps_;
};

}  // namespace ocean
