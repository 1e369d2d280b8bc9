#pragma once

#include <string>
#include <vector>

#include "drivers/checkpoint/history.hpp"
#include "drivers/input/cf/calendar.hpp"
#include "drivers/output/streams/catalogue.hpp"
#include "drivers/output/streams/schedule.hpp"

namespace ocean {

struct StreamConfig {
  std::string name;
  std::vector<StreamVariable> variables;
  Box cells;
  Schedule schedule;
  bool mean = false;  ///< over the time since the last record, instead of a snapshot
  Precision precision = Precision::f32;
  bool sgrid = true;
};

/// What every file says of the run.
struct RunDescription {
  std::string title;
  JobSetup setup;
  Epoch epoch;
  History history;
};

}  // namespace ocean
