#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "drivers/model/diagnostics/diagnostics.hpp"
#include "drivers/model/ocean.hpp"
#include "kernels/diagnostics/budget_terms.hpp"

namespace ocean {

/// Counts what enters each column, with the weights that the time stepper gives it. Only the terms that were opened
/// cost anything.
template <class Real>
class Budgets {
 public:
  explicit Budgets(const Ocean<Real>& ocean) : ocean_(ocean) {}

  void open(const std::string& tracer, BudgetTerm term);
  [[nodiscard]] measure::Recorded total(const std::string& tracer, BudgetTerm term, std::size_t tile) const;
  [[nodiscard]] std::vector<Ledger> ledgers() const;

  /// In the stage that ends a step, between the substeps and the tracers' step.
  void count_tendencies(const Stepping<Real>& stepping) const;
  /// Just before the lower limits are applied.
  void count_shortfalls() const;

 private:
  struct Account {
    Ledger total;
    Ledger last_rate;  ///< AB2 applies it again in the next step
  };
  using SignedFormulas = std::vector<std::pair<double, measure::Formula<Real>>>;

  [[nodiscard]] SignedFormulas rates(const TileFields<Real>& tile, const std::string& tracer, BudgetTerm term) const;
  void accumulate(std::size_t tile, const measure::Formula<Real>& formula, const Ledger& ledger, double weight,
                  bool adds) const;

  const Ocean<Real>& ocean_;
  std::map<std::pair<std::string, BudgetTerm>, Account> accounts_;
};

}  // namespace ocean
