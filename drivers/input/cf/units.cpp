#include "drivers/input/cf/units.hpp"

#include <udunits2.h>

#include <memory>

#include "core/error.hpp"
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
  // CF gives practical salinity the units 1. It is within half a percent of g/kg.
  const bool is_salinity = is_one_of(word, {"psu", "pss", "pss78", "ppt"}) || is_one_of(plain, {"1", "1e-3", "0.001"});
  return wanted == "g kg-1" && is_salinity ? wanted : std::string(trimmed(units.c_str()));
}

Unit parse(const std::string& units) {
  static const std::unique_ptr<ut_system, decltype(&ut_free_system)> system = [] {
    ut_set_error_message_handler(ut_ignore);
    return decltype(system)(ut_read_xml(nullptr), ut_free_system);
  }();
  if (!system) {
    throw InputError("the units '" + units +
                     "' need the database of UDUNITS-2. Set UDUNITS2_XML_PATH to udunits2.xml.");
  }
  return {ut_parse(system.get(), units.c_str(), UT_UTF8), ut_free};
}

}  // namespace

std::optional<Conversion> find_conversion(const std::string& from, const std::string& to) {
  const std::string given = mended(from, to);
  if (given == to) return Conversion{};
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

}  // namespace ocean
