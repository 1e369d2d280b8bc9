#pragma once

#include <stdexcept>

namespace ocean {

/// Bad usage or input: exit status 2. The message says where, what was found and what is needed.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A run that started and failed: exit status 1.
class RunError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace ocean
