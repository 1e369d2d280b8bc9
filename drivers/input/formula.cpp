#include "drivers/input/formula.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "core/error.hpp"
#include "grids/angles.hpp"

namespace ocean {
namespace {

/// 1 from `west` eastward to `east`, whichever turn of the globe each of the three is given in.
double is_between_meridians(double longitude, double west, double east) {
  const auto east_of_west = [west](double angle) { return angle - west - 360 * std::floor((angle - west) / 360); };
  return east - west >= 360 || east_of_west(longitude) <= east_of_west(east) ? 1 : 0;
}

void define_functions(mu::Parser& parser) {
  parser.ClearConst();  // its own _pi has only 13 digits
  parser.DefineConst("pi", std::numbers::pi);
  // clang-format off
  parser.DefineFun("sind", +[](double x) { return std::sin(radians(x)); });
  parser.DefineFun("cosd", +[](double x) { return std::cos(radians(x)); });
  parser.DefineFun("tand", +[](double x) { return std::tan(radians(x)); });
  parser.DefineFun("expm1", +[](double x) { return std::expm1(x); });
  parser.DefineFun("erf", +[](double x) { return std::erf(x); });
  parser.DefineFun("floor", +[](double x) { return std::floor(x); });
  parser.DefineFun("mod", +[](double x, double period) { return x - period * std::floor(x / period); });
  parser.DefineFun("clamp", +[](double x, double low, double high) { return std::min(std::max(x, low), high); });
  // clang-format on
  parser.DefineFun("lon_between", is_between_meridians);
}

/// The parser would take "30 < lat < 60" as "(30 < lat) < 60", which always holds.
bool has_chain_of_comparisons(const std::string& text) {
  std::vector<bool> has_compared{false};  // within each open bracket
  for (std::size_t n = 0; n < text.size(); ++n) {
    const auto is = [&](std::string_view signs) { return signs.find(text[n]) != std::string_view::npos; };
    if (is("(")) has_compared.push_back(false);
    if (is(")") && has_compared.size() > 1) has_compared.pop_back();
    if (is("&|?:,")) has_compared.back() = false;
    if (!is("<>=!")) continue;
    if (has_compared.back()) return true;
    has_compared.back() = true;
    if (text[n + 1] == '=') ++n;
  }
  return false;
}

/// The parser would take "lat = 30 ? 1 : 0" as an assignment.
bool has_lone_equals_sign(std::string text) {
  for (const char* comparison : {"==", "<=", ">=", "!="}) {
    for (auto at = text.find(comparison); at != std::string::npos; at = text.find(comparison)) text.erase(at, 2);
  }
  return text.find('=') != std::string::npos;
}

}  // namespace

struct Formula::Parser {
  mu::Parser parser;
  std::vector<double> values;
  std::set<std::string> used;
};

Formula::Formula(const std::string& text, const std::vector<std::string>& variables, const std::string& where,
                 const Constants& constants)
    : parser_(std::make_unique<Parser>()) {
  const auto refusal = [&](const std::string& reason) {
    return InputError(fmt::format("{} is \"{:.200}\", which is not a formula: {}", where, text, reason));
  };
  if (std::ranges::any_of(text, [](unsigned char c) { return c > '~'; })) {
    throw refusal("it has a character that is not ASCII, such as a dash or a no-break space from a document.");
  }
  if (has_lone_equals_sign(text)) throw refusal("give only the right-hand side, and compare with ==.");
  if (has_chain_of_comparisons(text)) throw refusal("join comparisons with &&, as in 30 < lat && lat < 60.");
  if (text.find("**") != std::string::npos) throw refusal("write a power with ^.");
  if (text.find(".nc") != std::string::npos) throw refusal(R"(write a file as { file = "...", variable = "..." }.)");

  auto& [parser, values, used] = *parser_;
  values.resize(variables.size());
  try {
    define_functions(parser);
    for (const auto& [name, value] : constants) parser.DefineConst(name, value);
    for (std::size_t n = 0; n < variables.size(); ++n) parser.DefineVar(variables[n], &values[n]);
    parser.SetExpr(text);
    parser.Eval();
    if (parser.GetNumResults() != 1) throw refusal("it has a stray comma. The decimal mark is a point.");
    for (const auto& variable : parser.GetUsedVar()) used.insert(variable.first);
  } catch (const mu::ParserError& error) {
    throw refusal(fmt::format("{} (it may use {} and the names of [constants], and no units).", error.GetMsg(),
                              fmt::join(variables, ", ")));
  }
}

bool is_built_into_formulas(const std::string& name) {
  mu::Parser parser;
  define_functions(parser);
  return parser.GetFunDef().contains(name) || parser.GetConst().contains(name);
}

Formula::~Formula() = default;

bool Formula::uses(const std::string& variable) const { return parser_->used.contains(variable); }

double Formula::operator()(std::span<const double> values) const {
  std::copy(values.begin(), values.end(), parser_->values.begin());
  return parser_->parser.Eval();
}

}  // namespace ocean
