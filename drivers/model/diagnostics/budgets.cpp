#include "drivers/model/diagnostics/budgets.hpp"

#include "drivers/model/processes/relaxation.hpp"
#include "drivers/model/processes/surface_restoring.hpp"

namespace ocean {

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
  accounts_[{tracer, term}] = {ledger(""), ocean_.config.stepper == Stepper::ab2 ? ledger(".last_rate") : Ledger{}};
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
auto Budgets<Real>::rates(const TileFields<Real>& tile, const std::string& tracer, BudgetTerm term) const
    -> SignedFormulas {
  using namespace measure;
  const Condition<Real> top = tile.condition(tracer, Side::top);
  const Condition<Real> bottom = tile.condition(tracer, Side::bottom);
  const Restored<Real> restored{tile[tracer], process::SurfaceRestoring::restoring(ocean_.config, tile, tracer)};
  SignedFormulas parts;
  switch (term) {
    case BudgetTerm::surface_flux:
      if (top.has_flux()) parts.emplace_back(-1, Throughput<Real>{top.values});
      if (restored.restoring.target) parts.emplace_back(-1, restored);
      break;
    case BudgetTerm::restoring:
      if (restored.restoring.target) parts.emplace_back(1, restored);
      break;
    case BudgetTerm::relaxation:
      for (const Forcing<Real>& forcing : process::Relaxation::forcings(ocean_.config, tile, tracer))
        parts.emplace_back(1, Forced<Real>{tile.view(tracer), forcing});
      if (bottom.has_flux()) parts.emplace_back(1, Throughput<Real>{bottom.values});
      break;
    case BudgetTerm::top_advection:
      parts.emplace_back(1,
                         AdvectedIn<Real>{tile[tracer], top, tile.transports(".mean"), tile.find("sigma.area_rate")});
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
      const SignedFormulas parts = rates(ocean_.tiles[tile], key.first, key.second);
      if (ocean_.config.stepper != Stepper::ab2 || parts.empty()) {
        for (const auto& [sign, formula] : parts) accumulate(tile, formula, account.total, sign * dt, true);
        continue;
      }
      const measure::Recorded rate{account.last_rate.tiles[tile].data()};
      accumulate(tile, rate, account.total, dt * stepping.history_weight, true);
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
    const auto least = ocean_.config.field(key.first).least;
    if (key.second != BudgetTerm::freezing || !least) continue;
    for (std::size_t tile = 0; tile < ocean_.tiles.size(); ++tile) {
      const Field<Real> tracer = ocean_.tiles[tile][key.first];
      accumulate(tile, measure::Shortfall<Real>{tracer, static_cast<Real>(*least)}, account.total, 1, true);
    }
  }
}

template <class Real>
void Budgets<Real>::accumulate(std::size_t tile, const measure::Formula<Real>& formula, const Ledger& ledger,
                               double weight, bool adds) const {
  measure::accumulate<Real>(ocean_.tiles[tile].geometry(), formula,
                            ocean_.on_columns(tile, {ledger.tiles[tile].data(), weight, adds, 0}));
}

template class Budgets<double>;
template class Budgets<float>;

}  // namespace ocean
