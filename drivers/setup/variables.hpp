#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/parallel/communicator.hpp"
#include "drivers/input/cf/record_times.hpp"
#include "drivers/input/cf/units.hpp"
#include "drivers/input/columns/geography.hpp"
#include "drivers/setup/inputs.hpp"
#include "drivers/setup/quantity.hpp"
#include "drivers/setup/resumed.hpp"

namespace ocean {

/// The settings name a variable, but no file that holds it.
class MissingInput : public InputError {
 public:
  explicit MissingInput(const InputError& error) : InputError(error) {}
};

/// Makes the NetCDF variables that the settings name into sources: as they are from a state file, and regridded from
/// any other.
class Variables {
 public:
  Variables(const Settings& settings, const Inputs& inputs, Grid grid, SharedGeography geography,
            const Communicator& world);

  /// In the quantity's units and sign. Collective for the bottom.
  [[nodiscard]] SharedSource make(const Quantity& quantity);
  /// Whether a setting names a variable that is not in a state file.
  [[nodiscard]] bool is_regridded(const std::string& key) const;

  /// Later variables need no values below it.
  void set_bottom(SharedSource bottom) { bottom_ = std::move(bottom); }

  /// Once all are made: fixes the run's calendar and start, and checks that the records last for its duration [s].
  Epoch settle_dates(double duration, const std::optional<Resumed>& resumed);

 private:
  struct Series {
    RecordTimes times;
    bool lasts;  ///< if not, only the start of the run needs it
  };

  [[nodiscard]] netcdf::File open(const std::filesystem::path& path) const;
  [[nodiscard]] netcdf::File file_of(const std::string& key) const;
  [[nodiscard]] Conversion units_of(const Quantity& quantity, const netcdf::Variable& variable) const;
  [[nodiscard]] double sign_of(const Quantity& quantity, const netcdf::Variable& variable) const;
  [[nodiscard]] SharedSource regridded(const Quantity& quantity, const netcdf::File& file,
                                       const netcdf::Variable& variable, const Conversion& conversion);

  const Settings& settings_;
  const Inputs& inputs_;
  Grid grid_;
  SharedGeography geography_;
  Communicator world_;
  mutable std::vector<netcdf::File> open_files_;  ///< each is opened once
  SharedSource bottom_;
  std::vector<Series> series_;
  std::shared_ptr<Epoch> epoch_ = std::make_shared<Epoch>();
};

}  // namespace ocean
