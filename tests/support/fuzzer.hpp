#pragma once

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace ocean::test {

/// Damages valid examples in a few places each. The seed is fixed, unless the tests are shuffled: a longer search is
/// `--gtest_filter='Fuzzed.*' --gtest_shuffle --gtest_repeat=1000`, which prints each seed.
class Fuzzer {
 public:
  explicit Fuzzer(std::vector<std::string> examples)
      : examples_(std::move(examples)),
        random_(examples_.size() + (GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0)) {}

  std::size_t below(std::size_t limit) { return random_() % limit; }
  std::string example() { return examples_[below(examples_.size())]; }

  std::string next() {
    std::string text = example();
    for (std::size_t edits = below(4); edits > 0; --edits) {
      const std::size_t where = below(text.size() + 1);
      const std::size_t removed = below(2) * below(5);
      text.replace(where, removed, piece());
    }
    return text;
  }

  /// For binary formats, in which a shift spoils all that follows.
  std::string next_of_same_length() {
    std::string bytes = example();
    for (std::size_t edits = 1 + below(4); edits > 0; --edits) {
      const std::size_t where = below(bytes.size());
      bytes[where] = any_byte();
    }
    return bytes;
  }

 private:
  char any_byte() { return static_cast<char>(below(256)); }

  std::string piece() {
    constexpr std::string_view signs = "0123456789+-.,:=#'\"[]{}<>\\/ \t\nex";
    constexpr std::array extremes{"nan", "inf", "1e308", "1e-320", "2147483648", "-9223372036854775808", "\u00e9"};
    switch (below(6)) {
      case 0:
        return "";
      case 1:
        return {any_byte()};
      case 2:
        return extremes.at(below(extremes.size()));
      case 3: {
        const std::string other = example();
        const std::size_t start = below(other.size() + 1);
        return other.substr(start, below(12));
      }
      default:
        return {signs[below(signs.size())]};
    }
  }

  std::vector<std::string> examples_;
  std::mt19937_64 random_;
};

}  // namespace ocean::test
