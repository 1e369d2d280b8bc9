#include <gtest/gtest.h>

#include <chrono>
#include <random>

#include "core/error.hpp"
#include "drivers/input/cf/record_times.hpp"
#include "drivers/input/cf/units.hpp"

namespace ocean {
namespace {

using enum Calendar;

double days_between(Calendar calendar, const Date& from, const Date& to) {
  return (instant(calendar, to) - instant(calendar, from)) / seconds_per_day;
}

TEST(Calendars, HaveTheirOwnYears) {
  EXPECT_EQ(days_between(days_360, {1900}, {2000}), 36000);
  EXPECT_EQ(days_between(noleap, {1900}, {2000}), 36500);
  EXPECT_EQ(days_between(all_leap, {1900}, {2000}), 36600);
  EXPECT_EQ(days_between(julian, {1900}, {2000}), 36525);
  EXPECT_EQ(days_between(standard, {1900}, {2000}), 36524);
  EXPECT_EQ(days_between(standard, {1582, 10, 4}, {1582, 10, 15}), 1);
}

TEST(Calendars, AgreeWithTheStandardLibraryAndInvert) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const int day = static_cast<int>(random() % 1'500'000) - 750'000;
    const std::chrono::year_month_day civil{std::chrono::sys_days{std::chrono::days{day}}};
    const Date date{int{civil.year()}, static_cast<int>(unsigned{civil.month()}),
                    static_cast<int>(unsigned{civil.day()})};
    ASSERT_EQ(days_between(proleptic_gregorian, {1970}, date), day);
    for (const Calendar calendar : {proleptic_gregorian, julian, noleap, all_leap, days_360}) {
      const double moment = instant(calendar, {1970}) + day * seconds_per_day + 61;
      ASSERT_EQ(instant(calendar, date_at(calendar, moment)), moment);
    }
  }
}

TEST(Dates, AreReadAsPublishersWriteThem) {
  for (const char* text : {"1992-10-08 06:30", "1992-10-8 6:30:0.0", "1992-10-08T06:30:00Z", "1992-10-08 06:30:00 UTC",
                           "1992-10-08 00:30:00 -6:00", "1992-10-08 00:30:00 -0600", "1992-10-08 06:50 +0020",
                           "1992-10-08 06:30 GMT", "1992-10-08T12:00+530", "1992-10-08 07:30 UTC+1"}) {
    EXPECT_EQ(parse_date(text, standard), (Date{1992, 10, 8, 23400})) << text;
  }
  EXPECT_EQ(parse_date("1850-02", standard), (Date{1850, 2, 1}));
  EXPECT_EQ(parse_date("1-2-30", days_360), (Date{1, 2, 30}));
  for (const char* text :
       {"", "1992", "1992-13-01", "1993-02-29", "8 October 1992", "1992-10-08 noon", "1992-10-08 25:00"}) {
    EXPECT_FALSE(parse_date(text, standard)) << text;
  }
}

TEST(Dates, SurviveRandomText) {
  std::mt19937 random(2);
  const std::string alphabet = "0123456789999--::. T+Ze";
  for (int trial = 0; trial < 20000; ++trial) {
    std::string text = "2000-01-01 00:00:00 +0";
    for (int edit = 0; edit < 3; ++edit) {
      text.replace(random() % text.size(), 1, 1 + random() % 9, alphabet[random() % alphabet.size()]);
    }
    if (const auto date = parse_date(text, noleap)) {
      ASSERT_TRUE(parse_date(format_date(*date), noleap)) << text;
    }
  }
}

TEST(Units, ConvertAsPublishersSpellThem) {
  const auto convert = [](double value, const char* from, const char* to) {
    return find_conversion(from, to).value()(value);
  };
  EXPECT_NEAR(convert(300, "degrees_K", "degC"), 26.85, 1e-12);
  EXPECT_EQ(convert(3, "Deg C", "degC"), 3);
  EXPECT_EQ(convert(35, "PSU", "g kg-1"), 35);
  EXPECT_DOUBLE_EQ(convert(0.035, "kg/kg", "g kg-1"), 35);
  EXPECT_DOUBLE_EQ(convert(1, "dyne/cm^2", "N m-2"), 0.1);
  EXPECT_DOUBLE_EQ(convert(86.4, "mm/day", "m s-1"), 1e-6);
  EXPECT_EQ(convert(1, "W m**-2", "W m-2"), 1);
  EXPECT_EQ(convert(1, "W/M2", "W m-2"), 1);
  EXPECT_EQ(convert(1, "Wm-2", "W m-2"), 1);
  EXPECT_EQ(convert(1, "Kg/m^2/s", "kg m-2 s-1"), 1);
  EXPECT_DOUBLE_EQ(convert(1000, "mb", "Pa"), 1e5);
  EXPECT_DOUBLE_EQ(convert(86.4, "MM/DAY", "m s-1"), 1e-6);
  for (const char* units : {"", "m", "s m-1", "furlongs a fortnight"}) {
    EXPECT_FALSE(find_conversion(units, "m s-1")) << units;
  }
}

TimeAxis mid_months(Calendar calendar, int months) {
  TimeAxis axis{.calendar = calendar};
  for (int month = 0; month < months; ++month) {
    axis.records.push_back({months_after(calendar, {1981}, month + 0.5)});
  }
  return axis;
}

TEST(RecordTimes, AClimatologyBlendsDecemberIntoJanuaryEveryYear) {
  const RecordTimes times(mid_months(days_360, 12), true, "");
  for (const double day : {0.0, 360.0, 3600.0}) {
    const RecordBlend blend = times.blend_at({days_360}, (day + 3) * seconds_per_day);
    EXPECT_EQ(blend.earlier, 11);
    EXPECT_EQ(blend.later, 0);
    EXPECT_NEAR(blend.weight, 0.6, 1e-12);
  }
  EXPECT_NEAR(times.blend_at({noleap}, 5 * 365 * seconds_per_day).weight, 0.5, 1e-12);
  EXPECT_THROW(RecordTimes(mid_months(days_360, 14), true, ""), InputError);
}

TEST(RecordTimes, DatedRecordsMustCoverTheRunInItsCalendar) {
  const RecordTimes times(mid_months(standard, 3), false, "");
  const Epoch epoch = times.beginning();
  EXPECT_EQ(format_date(epoch.start), "1981-01-16 12:00:00");
  EXPECT_NO_THROW(times.require_cover(epoch, 0, 59 * seconds_per_day));
  EXPECT_NO_THROW(times.require_cover({proleptic_gregorian, {1981, 2}}, 0, 0));
  EXPECT_THROW(times.require_cover(epoch, 0, 59 * seconds_per_day + 1), InputError);
  EXPECT_THROW(times.require_cover({standard, {1981}}, 0, 0), InputError);
  EXPECT_THROW(times.require_cover({noleap, {1981, 2}}, 0, 0), InputError);
}

TEST(RecordTimes, MonthlyMeansWithoutBoundsCoverTheirMonths) {
  TimeAxis axis = mid_months(standard, 12);
  axis.holds_means = true;
  const RecordTimes times(axis, false, "");
  EXPECT_EQ(times.beginning(), (Epoch{standard, {1981}}));
  EXPECT_TRUE(times.covers(times.beginning(), 0, 365 * seconds_per_day));
  EXPECT_FALSE(times.covers(times.beginning(), 0, 365 * seconds_per_day + 1));
}

TEST(RecordTimes, ARepeatedYearKeepsItsTimeOfDayInAnyCalendar) {
  std::mt19937 random(3);
  for (const Calendar of_records : {noleap, all_leap, days_360}) {
    TimeAxis axis{.calendar = of_records};
    const double first = instant(of_records, {1990, 5});
    for (int n = 0; n < 4 * days_between(of_records, {1990, 5}, {1991, 5}); ++n)
      axis.records.push_back({first + 21600.0 * n});
    const RecordTimes times(axis, true, "");
    for (int trial = 0; trial < 2000; ++trial) {
      const Calendar calendar = trial % 2 == 0 ? standard : days_360;
      const auto quarter = static_cast<Count>(random() % 12000);
      const RecordBlend blend = times.blend_at({calendar}, 21600.0 * static_cast<double>(quarter) + 5400);
      ASSERT_EQ(blend.earlier % 4, quarter % 4);
      ASSERT_EQ(blend.weight, 0.25);
      ASSERT_EQ(date_at(of_records, axis.records[blend.earlier].stamp).month,
                date_at(calendar, instant(calendar, {}) + blend.from).month);
    }
  }
}

}  // namespace
}  // namespace ocean
