#include "drivers/settings/notation.hpp"

#include <gtest/gtest.h>

namespace ocean {
namespace {

TEST(Durations, AreReadAsPeopleWriteThem) {
  const std::vector<std::pair<std::string, double>> examples{
      {"60", 60},          {" 1.5e2 ", 150},     {"20min", 1200},     {"30 days", 30 * 86400}, {"30D", 30 * 86400},
      {"11h30min", 41400}, {"1 h 30 min", 5400}, {"0.5 Hours", 1800}, {"10y", 3650.0 * 86400}, {"250ms", 0.25}};
  for (const auto& [text, seconds] : examples) EXPECT_EQ(parse_duration(text), seconds) << text;
}

TEST(Durations, AreRefusedIfUnclear) {
  for (const char* text : {"", "min", "20m", "1h30", "1,5h", "60kg", "1h-5min", "nan", "inf s", "3 months", "1e999"}) {
    EXPECT_EQ(parse_duration(text), std::nullopt) << text;
  }
}

TEST(Counts, TakeAnyTimesSign) {
  for (const char* text : {"48x24", "48X24", " 48 x 24 ", "48\u00d724"}) {
    EXPECT_EQ(parse_counts(text), (std::vector<double>{48, 24})) << text;
  }
  for (const char* text : {"", "48x", "x24", "48 24", "48xx24"}) EXPECT_EQ(parse_counts(text), std::nullopt) << text;
}

}  // namespace
}  // namespace ocean
