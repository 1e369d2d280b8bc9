#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "core/error.hpp"
#include "core/exact_sum.hpp"
#include "core/parallel/communicator.hpp"

namespace ocean {
namespace {

double exact_sum(const std::vector<double>& terms) {
  ExactSum sum;
  for (const double term : terms) sum += term;
  return sum.value();
}

std::vector<double> terms_of_all_sizes(std::mt19937& random) {
  std::vector<double> terms(1000);
  for (double& term : terms) {
    term = std::ldexp(std::normal_distribution()(random), std::uniform_int_distribution(-140, 100)(random));
  }
  return terms;
}

TEST(ExactSum, LosesNothingToCancellation) {
  EXPECT_EQ(exact_sum({1e30, 0.1, -1e30}), 0.1);
  EXPECT_EQ(exact_sum({-1e30, -1e-15, 1e30}), -1e-15);
  EXPECT_EQ(exact_sum({}), 0);
}

TEST(ExactSum, IsNanAfterATermItCannotHold) {
  for (const double bad : {std::nan(""), HUGE_VAL, -1e39}) EXPECT_TRUE(std::isnan(exact_sum({1, bad, 1}))) << bad;
}

TEST(ExactSumOnRanks, DoesNotDependOnOrderOrGrouping) {
  const Communicator world;
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    std::vector<double> terms = terms_of_all_sizes(random);
    const double in_order = exact_sum(terms);
    std::shuffle(terms.begin(), terms.end(), random);
    std::array<ExactSum, 2> halves;
    for (std::size_t n = world.rank(); n < terms.size(); n += world.size()) halves.at(n / 7 % 2) += terms[n];
    sum_over_ranks(halves, world);
    EXPECT_EQ((halves[0] += halves[1]).value(), in_order) << "seed " << seed;
  }
}

TEST(CommunicatorOnRanks, SharesTextsOfAnyLength) {
  const Communicator world;
  const std::vector<std::string> texts = world.gather(std::string(world.rank(), 'x'));
  ASSERT_EQ(texts.size(), world.size());
  for (std::size_t rank = 0; rank < texts.size(); ++rank) EXPECT_EQ(texts[rank], std::string(rank, 'x'));
  EXPECT_EQ(world.broadcast(texts[world.rank()], world.size() - 1), texts.back());
}

TEST(CommunicatorOnRanks, StreamsValuesToAWriter) {
  const Communicator world;
  std::array values{1.0 * world.rank()};
  const std::vector<double> all = world.gather(values);
  if (world.rank() > 0) return world.send(values, 0);
  for (int rank = 0; rank < world.size(); ++rank) {
    if (rank > 0) world.receive(values, rank);
    EXPECT_EQ(values[0], rank);
    EXPECT_EQ(all[rank], rank);
  }
}

TEST(CommunicatorOnRanks, GivesEveryRankTheErrorOfOne) {
  const Communicator world;
  try {
    world.agree([&] {
      if (world.rank() == world.size() - 1) throw InputError("no such file");
    });
    ADD_FAILURE() << "nothing was thrown";
  } catch (const InputError& error) {
    EXPECT_STREQ(error.what(), "no such file");
  }
}

}  // namespace
}  // namespace ocean
