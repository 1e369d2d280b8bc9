#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <utility>

namespace ocean {

/// Prints at once. Unlike `fmt::print` it does not throw, so a closed pipe or terminal costs a run none of its work.
template <class... Args>
void say(fmt::format_string<Args...> text, Args&&... args) {
  static_cast<void>(std::fputs(fmt::format(text, std::forward<Args>(args)...).c_str(), stdout));
  static_cast<void>(std::fflush(stdout));
}

}  // namespace ocean
