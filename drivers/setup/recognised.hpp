#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/netcdf/file.hpp"
#include "drivers/input/cf/time_axis.hpp"

/// What a published file can supply without being told.
namespace ocean {

/// What is kept of a file once it is closed.
struct FileSummary {
  struct Map {
    std::string name;
    std::string standard_name;
    bool has_depth = false;    ///< a vertical axis, of any length
    std::vector<Count> shape;  ///< without time, in rising order
    std::optional<Interval> dates;
    Calendar calendar = Calendar::standard;
  };

  FileSummary(const netcdf::File& file, const std::vector<netcdf::Variable>& its_maps);

  [[nodiscard]] bool holds(const std::string& name) const;
  [[nodiscard]] const Map* find(const std::string& name) const;

  std::filesystem::path path;
  std::vector<std::string> variables;
  std::vector<Map> maps;
  std::optional<std::string> relief;  ///< its one map, if that may be a relief
  bool has_positions = false;         ///< of a curvilinear grid
  bool is_stream = false;             ///< of this program
};

struct Recognised {
  std::string key;
  std::string field;                             ///< which the model must have
  std::vector<std::string_view> standard_names;  ///< the best first
  std::vector<std::string_view> names;           ///< as ERA5, JRA55-do and the World Ocean Atlas have them; likewise

  [[nodiscard]] bool is_weather() const { return key.starts_with("atmosphere."); }
  /// The variable that a file has for it. Throws InputError if there are several that fit as well.
  [[nodiscard]] std::optional<std::string> find_in(const FileSummary& file) const;
  [[nodiscard]] bool is_offered_by(const FileSummary& file) const;
};

const std::vector<Recognised>& recognised();

/// Whether a variable is rain without snow.
bool is_rain_alone(const FileSummary::Map& map);

}  // namespace ocean
