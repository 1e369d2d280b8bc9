#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/box.hpp"
#include "core/device/buffer.hpp"
#include "kernels/diagnostics/accumulation.hpp"

namespace ocean {

/// The ways in which a tracer enters the ocean. Conditions on walls, and values or gradients at the top and bottom, act
/// through the closures and are not among them.
enum class BudgetTerm {
  surface_flux,   ///< all of the top flux but the restoring
  restoring,      ///< of the top level
  relaxation,     ///< with other forcing, and the flux through the floor
  top_advection,  ///< through the fixed top face, or with z-star in fresh water
  freezing,       ///< the lower limit
};
inline constexpr std::array budget_term_names{"surface_flux", "restoring", "relaxation", "top_advection", "freezing"};

/// Something to measure on the grid.
struct Probe {
  enum class Kind {
    field,       ///< one of the model's
    diagnostic,  ///< one of `all_diagnostics`
    content,     ///< a tracer's integral over each column [c m3]
    budget,      ///< what a term has added to that since it was first asked for
  };

  Kind kind = Kind::field;
  Location at;
  bool has_levels = false;
  std::string field;  ///< the name of the field or the diagnostic
  BudgetTerm term = BudgetTerm::surface_flux;
};

/// A sum over time on each tile's columns, which a restart needs. Land holds 0.
struct Ledger {
  std::string name;
  std::vector<DeviceArray<double>> tiles;
};

/// Measures the model on its device. Nothing here changes the solution or is collective.
class Diagnostics {
 public:
  virtual ~Diagnostics() = default;

  /// Comes before the first `evaluate`, and for a budget before the steps that it should count.
  virtual void prepare(const Probe& probe) = 0;

  /// Queues the measurement on a box inside the tile's `owned_nodes`.
  virtual void evaluate(const Probe& probe, std::size_t tile, const Box& box, const Accumulation& into) = 0;

  /// They share the memory of the budgets that were prepared.
  [[nodiscard]] virtual std::vector<Ledger> ledgers() const = 0;
};

}  // namespace ocean
