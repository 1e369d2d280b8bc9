#include "drivers/input/notes.hpp"

#include <algorithm>
#include <utility>

namespace ocean {

void InputNotes::add(const std::string& key, const std::string& note) {
  add_late(key, [note](const Communicator& /*world*/) { return note; });
}

void InputNotes::add_late(const std::string& key, LateNote note) {
  auto input = std::ranges::find(inputs_, key, &Input::key);
  if (input == inputs_.end()) input = inputs_.insert(input, {key});
  input->notes.push_back(std::move(note));
}

std::vector<std::string> InputNotes::lines(const Communicator& world) const {
  std::vector<std::string> lines;
  for (const Input& input : inputs_) {
    std::vector<std::string> said;
    std::string line;
    for (const LateNote& note : input.notes) {
      const std::string text = note(world);
      if (text.empty() || std::ranges::count(said, text) > 0) continue;
      line += (said.empty() ? input.key + ": " : "; ") + text;
      said.push_back(text);
    }
    if (!line.empty()) lines.push_back(line);
  }
  return lines;
}

}  // namespace ocean
