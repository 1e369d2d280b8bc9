#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/parallel/communicator.hpp"
#include "drivers/input/regrid/checked_forcing.hpp"
#include "drivers/settings/settings.hpp"
#include "drivers/setup/resumed.hpp"

namespace ocean {

/// Fits a run's dates to those of its inputs.
class Dates {
 public:
  /// It is not final until `settle`.
  [[nodiscard]] std::shared_ptr<const Epoch> epoch() const { return epoch_; }

  /// For each source that varies in time.
  void add_forcing(std::shared_ptr<CheckedForcing> source) { forcing_.push_back(std::move(source)); }
  void add_initial(const RecordTimes& times) { initial_.push_back(times); }

  /// Once all are added: fixes the run's calendar and start.
  Epoch settle(const Settings& settings, const std::optional<Resumed>& resumed);
  /// Throws InputError unless the forcing lasts between two model times [s].
  void require_cover(double from, double until) const;
  /// For `Plan::read_ahead`, from a model time [s] on. Only the model samples the forcing after this call.
  [[nodiscard]] std::function<void(double)> record_checker(double from, const Communicator& world) const;

 private:
  [[nodiscard]] Epoch epoch_of_inputs(bool by_first_stamps) const;

  std::shared_ptr<Epoch> epoch_ = std::make_shared<Epoch>();
  std::vector<std::shared_ptr<CheckedForcing>> forcing_;
  std::vector<RecordTimes> initial_;
};

/// The model time [s] of time.duration, whose whole years are the calendar's.
std::optional<double> end_time_of(const Settings& settings, const Epoch& epoch);

}  // namespace ocean
