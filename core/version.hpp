#pragma once

#include <string_view>

namespace ocean {

std::string_view version();
/// The commit that was built, with "-dirty" if files differed from it, or "unknown" outside a clone.
std::string_view revision();
std::string_view compiler();

}  // namespace ocean
