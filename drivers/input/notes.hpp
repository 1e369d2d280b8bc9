#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/parallel/communicator.hpp"

namespace ocean {

/// What was converted, filled, cut off or removed in a run's inputs.
class InputNotes {
 public:
  /// Collective. Empty if there is nothing to say.
  using LateNote = std::function<std::string(const Communicator&)>;

  /// Every rank must add the same notes in the same order.
  void add(const std::string& key, const std::string& note);
  /// For what is known only once the model has read its inputs.
  void add_late(const std::string& key, LateNote note);

  /// Collective. "KEY: NOTE; NOTE" for each setting that has notes.
  [[nodiscard]] std::vector<std::string> lines(const Communicator& world) const;

 private:
  struct Input {
    std::string key;
    std::vector<LateNote> notes;
  };

  std::vector<Input> inputs_;
};

}  // namespace ocean
