#pragma once

#include <string>
#include <vector>

#include "drivers/input/cf/axes.hpp"
#include "grids/source.hpp"

namespace ocean {

/// When a variable's records hold. Between them it is linear in time.
class RecordTimes {
 public:
  /// Records that repeat are placed by their part of the year, so they serve any calendar.
  /// Throws InputError, starting with `where`, if they span more than a year.
  RecordTimes(const TimeAxis& axis, bool repeats, std::string where);

  [[nodiscard]] bool repeats() const { return repeats_; }
  [[nodiscard]] Epoch first_record() const;

  /// Throws InputError unless the records last from the start of a run to its end [s].
  void require_cover(const Epoch& epoch, double duration) const;

  /// Records count along the rising time axis.
  [[nodiscard]] RecordBlend blend_at(const Epoch& epoch, double time) const;

 private:
  struct Record {
    double when = 0;  ///< an instant, or a part of the year
    Count number = 0;
  };

  Calendar calendar_;
  bool repeats_;
  std::string where_;
  std::vector<Record> records_;  ///< if they repeat, with the last of the year before and the first of the next
};

}  // namespace ocean
