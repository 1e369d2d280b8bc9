#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace ocean {

using Constants = std::map<std::string, double>;

/// Whether a name is that of a function, or pi.
bool is_built_into_formulas(const std::string& name);

/// An arithmetic expression that a user typed.
class Formula {
 public:
  /// Throws InputError if the text is not one expression of these variables. The message starts with `where`.
  Formula(const std::string& text, const std::vector<std::string>& variables, const std::string& where,
          const Constants& constants = {});
  Formula(const Formula&) = delete;
  Formula& operator=(const Formula&) = delete;
  ~Formula();

  [[nodiscard]] bool uses(const std::string& variable) const;
  /// One value for each variable, in their order. Not for two threads at once.
  [[nodiscard]] double operator()(std::span<const double> values) const;

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace ocean
