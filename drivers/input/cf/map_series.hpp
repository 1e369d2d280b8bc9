#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "drivers/input/cf/map_variable.hpp"

namespace ocean {

/// A variable in one file, or in several that follow each other in time. Files are opened as their records are needed,
/// and few stay open. Threads may share it.
class MapSeries {
 public:
  struct Options {
    std::optional<netcdf::File> grid_file;  ///< with the positions of a curvilinear grid
    bool masks_by_bottom = false;           ///< for a state file, which stores 0 in land
    /// For each file: from its values to the model's. Empty if they need no conversion.
    std::function<Conversion(const netcdf::Variable&)> conversion;
    /// Values are totals over an interval, by which they are to be divided.
    bool is_accumulated = false;
    /// That interval [s], which ends at a record's time. Without it, the file's bounds or the time between records.
    std::optional<double> accumulation;
  };

  /// Reads each file's coordinates. Throws InputError if their grids differ or their records overlap.
  MapSeries(const std::vector<std::filesystem::path>& paths, std::string name, const Options& options);

  /// The variable in the earliest file.
  [[nodiscard]] const MapVariable& first() const { return *first_; }
  [[nodiscard]] const FileAxes& axes() const { return first_->axes; }
  [[nodiscard]] std::size_t levels() const { return axes().height ? axes().height->size() : 1; }
  /// Of all the files; empty if there is only one record.
  [[nodiscard]] const std::optional<TimeAxis>& time() const { return time_; }
  /// Between files that lie further apart than their records do.
  [[nodiscard]] const std::vector<Interval>& gaps() const { return gaps_; }
  /// The interval [s] that a record's totals are divided by, or 1.
  [[nodiscard]] double divisor(Count record) const { return records_[record].divisor; }

  /// Records count along `time`, and levels upward.
  [[nodiscard]] MapPlane plane(Count record, std::size_t level) const;
  /// "file.nc: name, with 2 more files,", to start a message with.
  [[nodiscard]] std::string where() const;
  /// "file.nc: name, in record 3", to start a message with.
  [[nodiscard]] std::string where(Count record) const;

 private:
  struct File {
    std::filesystem::path path;
    Conversion conversion;
  };
  struct Record {
    std::size_t file = 0;
    Count stored = 0;
    double divisor = 1;
  };

  [[nodiscard]] std::shared_ptr<MapVariable> open(const File& file) const;
  void join(std::vector<TimeAxis> axes);
  void find_gaps();
  void set_intervals(std::optional<double> accumulation);

  std::string name_;
  std::optional<netcdf::File> grid_file_;
  bool masks_by_bottom_;
  std::vector<File> files_;
  std::vector<Record> records_;
  std::optional<TimeAxis> time_;
  std::vector<Interval> gaps_;
  std::shared_ptr<const MapVariable> first_;

  mutable std::mutex mutex_;
  mutable std::deque<std::pair<std::size_t, std::shared_ptr<const MapVariable>>> open_;  ///< by file, latest last
};

using SharedSeries = std::shared_ptr<const MapSeries>;

}  // namespace ocean
