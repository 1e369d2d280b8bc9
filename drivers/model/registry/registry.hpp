#pragma once

// The names of fields that users never see have a dot, which keeps them apart from any tracer's.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "drivers/model/model_config.hpp"
#include "drivers/model/registry/field_info.hpp"

namespace ocean {

/// How much of a field's halo is filled, together with the tracers', once a stage's new state is known.
enum class Halo {
  none,
  fold,  ///< only the two copies of the tripolar fold's row are made to agree
  one_column,
  stencil,   ///< as wide as any 3-D stencil reaches
  substeps,  ///< as wide as the barotropic substeps need
};

struct FieldEntry {
  FieldInfo info;
  Halo halo = Halo::none;
  bool is_vector = false;           ///< changes sign across the tripolar fold
  std::string borrows;              ///< the field of work whose memory it uses while that one does not; or empty
  bool is_computed = false;         ///< a diagnostic that is found only when it is asked for
  bool is_for_small_tiles = false;  ///< only those whose levels may be cut into pieces have it
};

/// It borrows memory that is idle between steps, and so lasts until another such field is asked for.
inline FieldEntry computed_field(FieldInfo info) {
  return {.info = std::move(info), .borrows = "u.next", .is_computed = true};
}

/// Prescribed values, which the model keeps on the device at the time of its state.
struct InputEntry {
  std::string name;
  SharedSource source;
  Location at;
  std::optional<Side> side;  ///< none for values in the water
};

/// An explicit term that limits the time step.
struct Damping {
  std::string key;         ///< of the setting that gives it
  double coefficient = 0;  ///< [s-1 m^order]
  int order = 0;           ///< of its horizontal derivatives: 0, 2 or 4
  bool is_certain = true;  ///< a mask or the bathymetry may keep its rate from ever being reached
};

/// What a model of one config holds and needs. Allocation, the estimate of memory, halo exchanges, checkpoints, output
/// and the automatic time step all follow from it.
class Registry {
 public:
  /// A field that two processes both add is one field, with the wider halo.
  void add(FieldEntry field);
  /// These two add a field of work.
  void add_3d(const std::string& name, Location at, Halo halo = Halo::none, const std::string& borrows = {});
  void add_2d(const std::string& name, Location at, Halo halo = Halo::none);
  /// Nothing is added for a null source.
  void add_input(InputEntry input);

  [[nodiscard]] const std::vector<FieldEntry>& fields() const { return fields_; }
  [[nodiscard]] const std::vector<InputEntry>& inputs() const { return inputs_; }
  /// Throws InputError if there is none.
  [[nodiscard]] const FieldEntry& field(const std::string& name) const;
  /// All but the fields of work.
  [[nodiscard]] std::vector<FieldInfo> visible_fields() const;

  /// A stencil reads the stepped fields this many cells away.
  void need_halo(int cells) { stencil_halo_ = std::max(stencil_halo_, cells); }
  [[nodiscard]] int stencil_halo() const { return stencil_halo_; }

  std::map<std::string, std::vector<double>> profiles;  ///< tables by level, by name
  std::vector<Damping> dampings;

 private:
  std::vector<FieldEntry> fields_;
  std::map<std::string, std::size_t> places_;
  std::vector<InputEntry> inputs_;
  int stencil_halo_ = 1;
};

/// Of the dynamics and of every process that the config asks for.
Registry registry_of(const ModelConfig& config);

/// The visible fields that some model has, other than tracers. No passive tracer may take their names.
std::vector<std::string> reserved_field_names();

/// Of a stepped field: "u", "v" or a tracer.
inline Location location_of(const std::string& field) { return field == "u" ? fcc : field == "v" ? cfc : ccc; }
/// The field that holds its previous tendency, or with RK3 its value at the start of the step.
std::string history_of(const ModelConfig& config, const std::string& field);
/// The input that holds its condition on a side.
std::string condition_of(const std::string& field, Side side);

}  // namespace ocean
