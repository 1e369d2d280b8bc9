#include "tests/support/program.hpp"

#include <sys/wait.h>

#include <sstream>

#include "tests/support/scratch_folder.hpp"

namespace ocean::test {
namespace {

std::string shell_word(const std::string& text) {
  std::string word = " '";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

}  // namespace

std::string Outcome::state_hash() const {
  const std::string label = "state hash ";
  const std::size_t at = out.find(label);
  if (status != 0 || at == std::string::npos) throw std::runtime_error("the run failed: " + errors);
  return out.substr(at + label.size(), 16);
}

Outcome run_program(const Arguments& arguments, int ranks, const Arguments& environment) {
  const ScratchFolder folder;
  std::string command = ranks > 1 ? OCEAN_LAUNCHER " " + std::to_string(ranks) : "";
  for (const std::string& argument : Arguments{"env"} + environment + Arguments{OCEAN_PROGRAM} + arguments)
    command += shell_word(argument);
  command += " </dev/null >" + shell_word(folder / "out") + " 2>" + shell_word(folder / "errors");
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(folder / "out"), read_text(folder / "errors")};
}

Arguments operator+(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string read_text(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

int occurrences(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::string reference_file(const std::string& name) { return OCEAN_SOURCE_DIR "/tests/reference/" + name; }

}  // namespace ocean::test
