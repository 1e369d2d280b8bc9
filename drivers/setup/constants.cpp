#include "drivers/setup/constants.hpp"

#include "drivers/input/cf/text.hpp"
#include "drivers/settings/notation.hpp"

namespace ocean {

Constants constants_of(const Settings& settings) {
  Constants constants;
  for (const std::string& name : settings.names_under("constants")) {
    const std::string key = "constants." + name;
    if (!is_identifier(name)) throw settings.error(key, "needs a name that starts with a letter.");
    if (is_built_into_formulas(name) || is_one_of(name, {"lon", "lat", "z", "depth", "t", "noise", "n", "nz"})) {
      throw settings.error(key, "has a name that formulas already use. Choose another.");
    }
    constants[name] = settings.number(key);
  }
  return constants;
}

}  // namespace ocean
