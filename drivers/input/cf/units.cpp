#include "drivers/input/cf/units.hpp"

#include <udunits2.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <memory>
#include <mutex>

#include "drivers/input/cf/text.hpp"
#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

using Unit = std::unique_ptr<ut_unit, decltype(&ut_free)>;

std::string mended(const std::string& units, const std::string& wanted) {
  const std::string word = simplified(units);
  const std::string plain = lower_case(units);
  if (is_one_of(word, {"degc", "degreec", "degreesc", "celsius", "degreecelsius", "degreescelsius"})) return "degC";
  if (is_one_of(word, {"degk", "degreek", "degreesk", "kelvin", "degreekelvin", "degreeskelvin"})) return "K";
  if (is_one_of(plain, {"meter", "meters", "metre", "metres"})) return "m";
  if (wanted == "degC" && word == "c") return wanted;
  if (is_one_of(plain, {"(0 - 1)", "fraction", "nondim", "dimensionless"})) return "1";
  if (plain.ends_with(" of water equivalent")) return plain.substr(0, plain.find(" of "));
  // CF gives practical salinity the units 1. It is within half a percent of g/kg.
  const bool is_salinity = is_one_of(word, {"psu", "pss", "pss78", "ppt"}) || is_one_of(plain, {"1", "1e-3", "0.001"});
  return wanted == "g kg-1" && is_salinity ? wanted : std::string(trimmed(units.substr(0, units.find('\0'))));
}

/// UDUNITS tells "K" from "k" and takes "mb" for millibarns. Publishers write "W/M2" and "Kg/m^2/s".
std::string in_usual_case(const std::string& units) {
  static const std::map<std::string, std::string> symbols{{"w", "W"},    {"n", "N"},     {"j", "J"},     {"k", "K"},
                                                          {"pa", "Pa"},  {"hpa", "hPa"}, {"kpa", "kPa"}, {"mb", "hPa"},
                                                          {"wm", "W m"}, {"nm", "N m"},  {"ms", "m s"}};
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  std::string result;
  for (auto next = units.begin(); next != units.end();) {
    const auto end = std::find_if_not(next, units.end(), is_letter);
    const std::string word = lower_case(std::string(next, end));
    result += symbols.contains(word) ? symbols.at(word) : word;
    next = std::find_if(end, units.end(), is_letter);
    result.append(end, next);
  }
  return result;
}

/// The units of the usual ocean and weather files, for a node that has the library but not its database.
ut_system* usual_units() {
  ut_system* const system = ut_new_system();
  const auto name = [](const Unit& unit, std::initializer_list<const char*> symbols) {
    for (const char* symbol : symbols) ut_map_symbol_to_unit(symbol, UT_UTF8, unit.get());
  };
  for (const char* base : {"kg", "m", "s", "K"}) name({ut_new_base_unit(system), ut_free}, {base});
  const auto define = [&](const char* meaning, std::initializer_list<const char*> symbols) {
    name({ut_parse(system, meaning, UT_UTF8), ut_free}, symbols);
  };
  define("K @ 273.15", {"degC"});
  define("0.001 kg", {"g"});
  define("m", {"meter", "meters", "metre", "metres"});
  define("0.001 m", {"mm"});
  define("0.01 m", {"cm", "centimeter", "centimeters"});
  define("1000 m", {"km"});
  define("s", {"sec", "second"});
  define("3600 s", {"h", "hr", "hour"});
  define("86400 s", {"d", "day"});
  define("kg m s-2", {"N"});
  define("N m-2", {"Pa"});
  define("100 Pa", {"hPa", "mbar"});
  define("N m", {"J"});
  define("J s-1", {"W"});
  define("0.01", {"%", "percent"});
  return system;
}

struct UnitSystem {
  UnitSystem() {
    ut_set_error_message_handler(ut_ignore);
    units.reset(ut_read_xml(nullptr));
    has_database = units != nullptr;
    if (!has_database) units.reset(usual_units());
  }

  std::unique_ptr<ut_system, decltype(&ut_free_system)> units{nullptr, ut_free_system};
  bool has_database = false;
};

const UnitSystem& unit_system() {
  static const UnitSystem system;
  return system;
}

Unit parse(const std::string& units) { return {ut_parse(unit_system().units.get(), units.c_str(), UT_UTF8), ut_free}; }

std::optional<Conversion> conversion_between(const std::string& given, const std::string& to) {
  if (given == to) return Conversion{};
  // UDUNITS is not thread-safe, and the threads that read ahead open files.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const Unit from_unit = parse(given);
  const Unit to_unit = parse(to);
  if (given.empty() || !from_unit || !to_unit) return std::nullopt;
  // UDUNITS also converts between a unit and its reciprocal.
  const Unit ratio(ut_divide(from_unit.get(), to_unit.get()), ut_free);
  if (!ratio || ut_is_dimensionless(ratio.get()) == 0) return std::nullopt;
  const std::unique_ptr<cv_converter, decltype(&cv_free)> converter(ut_get_converter(from_unit.get(), to_unit.get()),
                                                                    cv_free);
  if (!converter) return std::nullopt;
  constexpr double far = 0x1p80;  // where the offset is lost in the rounding
  return Conversion{cv_convert_double(converter.get(), far) / far, cv_convert_double(converter.get(), 0)};
}

}  // namespace

bool has_database_of_units() { return unit_system().has_database; }

std::optional<Conversion> find_conversion(const std::string& from, const std::string& to) {
  const std::string given = mended(from, to);
  const auto as_given = conversion_between(given, to);
  return as_given ? as_given : conversion_between(in_usual_case(given), to);
}

}  // namespace ocean
