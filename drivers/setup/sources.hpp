#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "drivers/input/coasts/runoff.hpp"
#include "drivers/input/columns/geography.hpp"
#include "drivers/input/formula.hpp"
#include "drivers/input/regrid/turned.hpp"
#include "drivers/setup/dates.hpp"
#include "drivers/setup/variables.hpp"

namespace ocean {

class RegriddedMap;

/// Makes the numbers, formulas and variables of the settings into sources. Its calls are collective.
class Sources {
 public:
  Sources(const Settings& settings, const Inputs& inputs, const Grid& grid, const std::optional<Resumed>& resumed,
          const Communicator& world);

  /// In the quantity's units and sign, in the variables of the equation of state, and along the grid lines. Null if the
  /// setting has no value.
  [[nodiscard]] SharedSource make(const Quantity& quantity);

  /// Later sources need no values below it.
  void set_bottom(SharedSource bottom) { floor_ = std::make_shared<SeaFloor>(floor_->grid, std::move(bottom)); }
  /// Between the records of formulas [s]. It follows from the time step, which follows from the initial state.
  void set_formula_interval(double interval) { *formula_interval_ = interval; }
  /// Once all are made and the dates are settled: throws InputError for values that the run cannot use.
  void check_values() const;
  /// For `Plan::read_ahead`, once the set-up has sampled all that it needs.
  [[nodiscard]] std::function<void(double)> record_reader() const;

  [[nodiscard]] Variables& variables() { return variables_; }
  [[nodiscard]] Dates& dates() { return dates_; }
  [[nodiscard]] InputNotes& notes() { return notes_; }
  /// The model time [s] from which this process runs.
  [[nodiscard]] double first_time() const { return resumed_ ? resumed_->time : 0; }

 private:
  /// Before it is turned. Each is made once.
  [[nodiscard]] SharedSource as_given(const Quantity& quantity);
  [[nodiscard]] SharedSource from_value(const Quantity& quantity, const Value& value);
  /// `forcing` is the source itself if it has records in files, and otherwise null.
  [[nodiscard]] SharedSource guarded(SharedSource source, const Quantity& quantity,
                                     const std::shared_ptr<const FileSource>& forcing);
  /// Empty if it follows the model's grid lines.
  [[nodiscard]] std::optional<VectorPart> orientation(const Quantity& quantity, Axis axis);

  // In sources_of_maps.cpp.
  [[nodiscard]] SharedSource from_variable(const Quantity& quantity);
  [[nodiscard]] bool has_other_land(const Quantity& quantity);
  [[nodiscard]] TimedSeries timed(const Quantity& quantity, const SharedSeries& series) const;
  [[nodiscard]] std::shared_ptr<const RegriddedMap> regridded(const Quantity& quantity, const Variables::Map& map);
  void require_depth(const Quantity& quantity, const RegriddedMap& map, Count record);
  [[nodiscard]] std::shared_ptr<RiverMouths> river_mouths();

  // In sources_in_teos10.cpp.
  [[nodiscard]] Quantity with_range_of_teos10(Quantity quantity) const;
  [[nodiscard]] SharedSource in_teos10(SharedSource source, const Quantity& quantity);

  const Settings& settings_;
  const std::optional<Resumed>& resumed_;
  Communicator world_;
  Constants constants_;
  InputNotes notes_;
  Variables variables_;
  Dates dates_;
  SharedFloor floor_;
  SharedGeography geography_ = std::make_shared<Geography>();
  std::shared_ptr<RiverMouths> river_mouths_;
  std::vector<std::shared_ptr<ColumnRunoff>> column_runoffs_;
  std::shared_ptr<double> formula_interval_ = std::make_shared<double>(0);
  std::map<std::tuple<std::string, bool, bool>, SharedSource> made_;  ///< by key and by the faces that it lies on
  std::vector<std::function<void()>> checks_;
};

}  // namespace ocean
