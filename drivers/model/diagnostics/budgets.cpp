#include "drivers/model/diagnostics/budgets.hpp"

#include <algorithm>

namespace ocean {

measure::Nodes nodes_on_tile(const Grid& grid, const Tile& tile, const Box& box, Location at, bool has_levels) {
  const Count fold_row = grid.tripolar ? grid.ny - 1 - tile.cells.y.begin : -1;
  return {relative_to(tile, box), node_of(at), has_levels, fold_row};
}

template <class Real>
void Budgets<Real>::open(const std::string& tracer, BudgetTerm term) {
  if (accounts_.contains({tracer, term})) return;
  const auto ledger = [&](const std::string& suffix) {
    Ledger made{"budget." + tracer + "." + budget_term_names.at(static_cast<std::size_t>(term)) + suffix};
    for (const Tile& tile : ocean_.partition.local) {
      made.tiles.emplace_back("budget", static_cast<std::size_t>(tile.cells.x.size() * tile.cells.y.size()));
    }
    return made;
  };
  const auto& names = ocean_.config.tracers;
  accounts_[{tracer, term}] = {static_cast<std::size_t>(std::ranges::find(names, tracer) - names.begin()), ledger(""),
                               ocean_.config.stepper == Stepper::ab2 ? ledger(".last_rate") : Ledger{}};
}

template <class Real>
measure::Recorded Budgets<Real>::total(const std::string& tracer, BudgetTerm term, std::size_t tile) const {
  return {accounts_.at({tracer, term}).total.tiles[tile].data()};
}

template <class Real>
std::vector<Ledger> Budgets<Real>::ledgers() const {
  std::vector<Ledger> all;
  for (const auto& [key, account] : accounts_) {
    all.push_back(account.total);
    if (ocean_.config.stepper == Stepper::ab2) all.push_back(account.last_rate);
  }
  return all;
}

template <class Real>
auto Budgets<Real>::rates(const TileState<Real>& tile, std::size_t tracer, BudgetTerm term) -> SignedFormulas {
  using namespace measure;
  const Prognostic<Real>& c = tile.tracers[tracer];
  const Condition<Real> top = c.condition(Side::top);
  const Condition<Real> bottom = c.condition(Side::bottom);
  const Restored<Real> restored{c.now.data(), c.restoring()};
  SignedFormulas parts;
  switch (term) {
    case BudgetTerm::surface_flux:
      if (top.has_flux()) parts.emplace_back(-1, Throughput<Real>{top.values});
      if (restored.restoring.target != nullptr) parts.emplace_back(-1, restored);
      break;
    case BudgetTerm::restoring:
      if (restored.restoring.target != nullptr) parts.emplace_back(1, restored);
      break;
    case BudgetTerm::relaxation:
      for (const Forcing<Real>& forcing : c.forcings()) parts.emplace_back(1, Forced<Real>{c.view(), forcing});
      if (bottom.has_flux()) parts.emplace_back(1, Throughput<Real>{bottom.values});
      break;
    case BudgetTerm::top_advection:
      parts.emplace_back(
          1, AdvectedIn<Real>{
                 c.now.data(), top, {tile.carrying[X].data(), tile.carrying[Y].data()}, tile.swelling.data()});
      break;
    case BudgetTerm::freezing:
      break;
  }
  return parts;
}

template <class Real>
void Budgets<Real>::count_tendencies(const Stepping<Real>& stepping) const {
  const double dt = stepping.dt;
  for (const auto& [key, account] : accounts_) {
    for (std::size_t tile = 0; tile < ocean_.tiles.size(); ++tile) {
      const SignedFormulas parts = rates(ocean_.tiles[tile], account.tracer, key.second);
      if (ocean_.config.stepper != Stepper::ab2 || parts.empty()) {
        for (const auto& [sign, formula] : parts) accumulate(tile, formula, account.total, sign * dt, true);
        continue;
      }
      const measure::Recorded rate{account.last_rate.tiles[tile].data()};
      accumulate(tile, rate, account.total, dt * stepping.memory_weight, true);
      for (std::size_t n = 0; n < parts.size(); ++n) {
        accumulate(tile, parts[n].second, account.last_rate, parts[n].first, n > 0);
      }
      accumulate(tile, rate, account.total, dt * stepping.weight, true);
    }
  }
}

template <class Real>
void Budgets<Real>::count_shortfalls() const {
  for (const auto& [key, account] : accounts_) {
    const auto least = field_config(ocean_.config, key.first).least;
    if (key.second != BudgetTerm::freezing || !least) continue;
    for (std::size_t tile = 0; tile < ocean_.tiles.size(); ++tile) {
      const Real* tracer = ocean_.tiles[tile].tracers[account.tracer].now.data();
      accumulate(tile, measure::Shortfall<Real>{tracer, static_cast<Real>(*least)}, account.total, 1, true);
    }
  }
}

template <class Real>
void Budgets<Real>::accumulate(std::size_t tile, const measure::Formula<Real>& formula, const Ledger& ledger,
                               double weight, bool adds) const {
  const Tile& place = ocean_.partition.local[tile];
  measure::accumulate<Real>(ocean_.tiles[tile].geometry(), formula,
                            nodes_on_tile(ocean_.config.grid, place, {place.cells.x, place.cells.y}, ccc, false),
                            {ledger.tiles[tile].data(), weight, adds, 0});
}

template class Budgets<double>;
template class Budgets<float>;

}  // namespace ocean
