#pragma once

#include <fmt/format.h>

#include <memory>
#include <optional>
#include <utility>

#include "core/error.hpp"
#include "drivers/input/cf/map_series.hpp"
#include "drivers/input/cf/record_times.hpp"

namespace ocean {

/// A series, with the times of its records in the run.
struct TimedSeries {
  SharedSeries maps;
  std::optional<RecordTimes> times;    ///< empty if it has one record
  std::shared_ptr<const Epoch> epoch;  ///< it may change until the run starts
};

/// A source whose records are those of a series.
class FileSource : public Source {
 public:
  explicit FileSource(TimedSeries series) : series_(std::move(series)) {}

  [[nodiscard]] bool varies_with_depth() const override { return maps().axes().height.has_value(); }
  [[nodiscard]] bool varies_in_time() const override { return series_.times.has_value(); }
  [[nodiscard]] RecordBlend blend_at(double time) const override {
    return series_.times ? series_.times->blend_at(*series_.epoch, time) : RecordBlend{};
  }

  [[nodiscard]] const TimedSeries& series() const { return series_; }
  /// Throws InputError if a record cannot be read, or has only missing values.
  virtual void require_values(Count record) const = 0;

 protected:
  [[nodiscard]] const MapSeries& maps() const { return *series_.maps; }
  [[noreturn]] void refuse_empty(Count record) const {
    throw InputError(fmt::format("{} has only missing values at the surface.", maps().where(record)));
  }

 private:
  TimedSeries series_;
};

}  // namespace ocean
