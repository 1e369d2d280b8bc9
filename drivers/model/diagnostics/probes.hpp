#pragma once

#include <vector>

#include "drivers/model/diagnostics/budgets.hpp"
#include "drivers/model/diagnostics/diagnostics.hpp"
#include "drivers/model/field_catalog.hpp"
#include "kernels/diagnostics/diagnostics.hpp"

namespace ocean {

/// Finds what each probe's formula needs in a tile.
template <class Real>
class Probes final : public Diagnostics {
 public:
  Probes(const Ocean<Real>& ocean, FieldCatalog<Real>& catalog, Budgets<Real>& budgets)
      : ocean_(ocean), catalog_(catalog), budgets_(budgets) {}

  void prepare(const Probe& probe) override;
  void evaluate(const Probe& probe, std::size_t tile, const Box& box, const Accumulation& into) override;
  [[nodiscard]] std::vector<Ledger> ledgers() const override { return budgets_.ledgers(); }

 private:
  [[nodiscard]] OceanView<Real> ocean_view(std::size_t tile) const;

  const Ocean<Real>& ocean_;
  FieldCatalog<Real>& catalog_;
  Budgets<Real>& budgets_;
  /// By tile: the eastward and northward parts of the direction of x, at the cell centres.
  std::vector<FieldPair<Real>> headings_;
};

}  // namespace ocean
