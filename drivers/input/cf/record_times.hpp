#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "drivers/input/cf/time_axis.hpp"
#include "grids/source.hpp"

namespace ocean {

/// When a variable's records hold. Between them it is linear in time. Records count along the rising time axis.
class RecordTimes {
 public:
  /// Records that repeat serve any calendar. Daily and finer ones keep their date and time of day, and others their
  /// part of the year. Throws InputError, starting with `where`, if they span more than a year.
  /// `gaps` are the times for which files are missing.
  RecordTimes(const TimeAxis& axis, bool repeats, std::string where, std::vector<Interval> gaps = {});

  [[nodiscard]] static bool spans_over_a_year(const TimeAxis& axis);

  [[nodiscard]] bool repeats() const { return repeats_; }
  /// The start of the first record's interval, or else its time.
  [[nodiscard]] Epoch beginning() const { return epoch_at(beginning_); }
  [[nodiscard]] Epoch first_stamp() const { return epoch_at(first_stamp_); }
  [[nodiscard]] Epoch last_record() const { return epoch_at(records_.back().when); }

  /// Throws InputError unless the records serve between two model times [s].
  void require_cover(const Epoch& epoch, double from, double until) const;

  [[nodiscard]] RecordBlend blend_at(const Epoch& epoch, double time) const;
  /// For an initial state: at the start of the run if the records cover that, and otherwise the last of them.
  [[nodiscard]] RecordBlend initial_blend(const Epoch& epoch) const;
  [[nodiscard]] bool covers(const Epoch& epoch, double from, double until) const;

 private:
  struct Record {
    double when = 0;  ///< an instant; if they repeat, a part of the year or the seconds since midnight
    Count number = 0;
  };

  [[nodiscard]] Epoch epoch_at(double instant) const;
  void set_cover(const TimeAxis& axis);
  /// The repeating records of the day or year that holds an instant, as instants, and that period.
  [[nodiscard]] std::pair<std::vector<Record>, Interval> period_at(Calendar calendar, double now) const;
  [[nodiscard]] std::pair<Record, Record> repeated_around(Calendar calendar, double now) const;

  Calendar calendar_;
  bool repeats_;
  std::string where_;
  std::vector<Interval> gaps_;
  Interval cover_;
  double beginning_ = 0;
  double first_stamp_ = 0;
  std::vector<Record> records_;
  std::map<std::pair<int, int>, std::vector<Record>> by_day_;  ///< repeating daily or finer ones, by month and day
};

}  // namespace ocean
