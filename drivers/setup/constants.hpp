#pragma once

#include "drivers/input/formula.hpp"
#include "drivers/settings/settings.hpp"

namespace ocean {

/// Those of [constants]. Throws InputError for a name that formulas cannot use, or already have.
Constants constants_of(const Settings& settings);

}  // namespace ocean
