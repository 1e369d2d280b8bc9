#include <gtest/gtest.h>

#include <cmath>

#include "core/netcdf/classic_header.hpp"
#include "core/netcdf/file.hpp"
#include "drivers/input/cf/calendar.hpp"
#include "drivers/settings/notation.hpp"
#include "drivers/settings/read.hpp"
#include "tests/support/fuzzer.hpp"
#include "tests/support/scratch_folder.hpp"

namespace ocean {
namespace {

using test::Fuzzer;
using testing::PrintToString;

TEST(Durations, AreReadAsPeopleWriteThem) {
  const std::vector<std::pair<std::string, double>> examples{
      {"60", 60},          {" 1.5e2 ", 150},     {"20min", 1200},     {"30 days", 30 * 86400}, {"30D", 30 * 86400},
      {"11h30min", 41400}, {"1 h 30 min", 5400}, {"0.5 Hours", 1800}, {"10y", 3650.0 * 86400}, {"250ms", 0.25}};
  for (const auto& [text, seconds] : examples) EXPECT_EQ(parse_duration(text), seconds) << text;
}

TEST(Durations, AreRefusedIfUnclear) {
  for (const char* text :
       {"", "min", "20m", "1h30", "1,5h", "60kg", "1h-5min", "nan", "inf s", "3 months", "1e999", "1e306y", "+-5"}) {
    EXPECT_EQ(parse_duration(text), std::nullopt) << text;
  }
}

TEST(Counts, TakeAnyTimesSign) {
  for (const char* text : {"48x24", "48X24", " 48 x 24 ", "48\u00d724"}) {
    EXPECT_EQ(parse_counts(text), (std::vector<double>{48, 24})) << text;
  }
  for (const char* text : {"", "48x", "x24", "48 24", "48xx24"}) EXPECT_EQ(parse_counts(text), std::nullopt) << text;
}

TEST(Fuzzed, NotationGivesFiniteNumbersThatReadBack) {
  Fuzzer fuzzer({"60", "-1.5e2", "20min", "11h30min", "1e300 years", "48x24x10", "2 \u00d7 2"});
  int durations = 0;
  for (int n = 0; n < 10'000; ++n) {
    const std::string text = fuzzer.next();
    if (const auto seconds = parse_duration(text)) {
      ++durations;
      ASSERT_TRUE(std::isfinite(*seconds)) << PrintToString(text);
      ASSERT_EQ(parse_duration(fmt::format("{}", *seconds)), seconds) << PrintToString(text);
    }
    if (const auto number = parse_number(text)) {
      char* end = nullptr;
      ASSERT_EQ(std::strtod(text.c_str(), &end), number) << PrintToString(text);
      ASSERT_EQ(trimmed(end), "") << PrintToString(text);
      ASSERT_EQ(parse_counts(text), std::vector{*number}) << PrintToString(text);
    }
    for (const double count : parse_counts(text).value_or(std::vector<double>{})) ASSERT_TRUE(std::isfinite(count));
  }
  EXPECT_GT(durations, 200);
}

TEST(Fuzzed, DatesReadBackAsTheyAreWritten) {
  Fuzzer fuzzer({"1958-01-01", "1-1-1 00:00:0.0", "2000-02-29T06:00:00Z", "1992-10-8 15:15:42.5 -6:00", "1582-10-29",
                 "-4713-12-30 23:59:59 UTC"});
  int dates = 0;
  for (int n = 0; n < 20'000; ++n) {
    const std::string text = fuzzer.next();
    const auto calendar = static_cast<Calendar>(fuzzer.below(6));
    auto date = parse_date(text, calendar);
    if (!date) continue;
    ++dates;
    SCOPED_TRACE(PrintToString(text) + " in " + calendar_name(calendar));
    ASSERT_TRUE(date->second >= 0 && date->second < seconds_per_day);
    date->second = std::floor(date->second);
    ASSERT_EQ(parse_date(format_date(*date), calendar), date);
    ASSERT_EQ(date_at(calendar, instant(calendar, *date)), date);
  }
  EXPECT_GT(dates, 500);
}

/// Whether `read` takes its input. It must throw nothing but InputError, and what it takes must survive printing.
template <class Read>
bool is_taken_and_reads_back(const Read& read, const test::ScratchFolder& folder) {
  Settings settings;
  try {
    settings = read();
  } catch (const InputError&) {
    return false;
  }
  std::string document;
  for (const auto& [key, entry] : settings.entries()) document += fmt::format("{} = {}\n", key, to_toml(entry.value));
  if (document.empty()) return true;
  const Settings again = read_settings(folder.write("again.toml", document));
  for (const auto& [key, entry] : settings.entries()) EXPECT_EQ(again.find(key), entry.value) << key;
  return true;
}

TEST(Fuzzed, AssignmentsAreRefusedOrReadBack) {
  Fuzzer keys({"grid.size", "run.partition", "time.step", "grid.z_faces", "tracers.passive", "description", "fields.T",
               "fields.T.initial", "fields.u.top.flux.file", "fields.S.relaxation", "streams.a.latitude"});
  Fuzzer values({"4x4x4", "2x2", "1h30min", "[-2, -1, 0]", "[a, b]", "'text'", "", "35", "{initial = {variable = 'T'}}",
                 "[{rate = 1e-6, target = 'lat'}]"});
  const test::ScratchFolder folder;
  int taken = 0;
  for (int n = 0; n < 400 && !HasFailure(); ++n) {
    const std::string text = (n % 4 == 0 ? keys.next() : keys.example()) + "=" + values.next();
    SCOPED_TRACE(PrintToString(text));
    const auto assign = [&] {
      Settings settings;
      read_assignment(settings, text, "--set");
      return settings;
    };
    taken += is_taken_and_reads_back(assign, folder) ? 1 : 0;
  }
  EXPECT_GT(taken, 20);
}

TEST(Fuzzed, SettingsFilesAreRefusedOrReadBack) {
  std::vector<std::string> documents;
  for (const BuiltInCase& known : built_in_cases()) documents.emplace_back(known.toml);
  Fuzzer fuzzer(documents);
  const test::ScratchFolder folder;
  int taken = 0;
  for (int n = 0; n < 300 && !HasFailure(); ++n) {
    const std::string text = fuzzer.next();
    SCOPED_TRACE(PrintToString(text));
    taken += is_taken_and_reads_back([&] { return read_settings(folder.write("case.toml", text)); }, folder) ? 1 : 0;
  }
  EXPECT_GT(taken, 10);
}

std::string classic_file(const std::string& path, netcdf::Format format) {
  const netcdf::File file = netcdf::File::create(path, format);
  file.add_dimension({"time", 0});
  file.add_dimension({"y", 2});
  file.add_dimension({"x", 3});
  file.add_variable("depth", {"y", "x"}).attributes().set("units", "m");
  const netcdf::Variable eta = file.add_variable("eta", {"time", "y", "x"});
  file.end_definitions();
  eta.write({{0, 1}, {0, 2}, {0, 3}}, std::vector<double>(6));
  file.close();
  std::ifstream in(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

TEST(Fuzzed, ClassicHeadersAreRefusedOrGiveSizesThatDoNotOverflow) {
  const test::ScratchFolder folder;
  Fuzzer fuzzer({classic_file(folder / "2.nc", netcdf::Format::classic_64bit_offset),
                 classic_file(folder / "5.nc", netcdf::Format::classic_64bit_data)});
  int taken = 0;
  for (int n = 0; n < 2000; ++n) {
    const std::string bytes = n % 4 == 0 ? fuzzer.next() : fuzzer.next_of_same_length();
    try {
      const auto header = netcdf::ClassicHeader::read(folder.write("damaged.nc", bytes));
      ++taken;
      ASSERT_GE(header.fixed_bytes, 0) << PrintToString(bytes);
      ASSERT_GE(header.record_bytes, 0) << PrintToString(bytes);
      ASSERT_GE(header.file_bytes(header.records), header.fixed_bytes) << PrintToString(bytes);
    } catch (const InputError& refusal) {
      ASSERT_NE(std::string(refusal.what()).find("damaged.nc"), std::string::npos);
    }
  }
  EXPECT_GT(taken, 50);
}

}  // namespace
}  // namespace ocean
