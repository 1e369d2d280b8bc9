#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/parallel/communicator.hpp"
#include "drivers/model/diagnostics/diagnostics.hpp"
#include "drivers/model/model_config.hpp"
#include "drivers/model/registry/field_info.hpp"

namespace ocean {

struct Clock {
  Count step = 0;
  double time = 0;     ///< [s]
  double last_dt = 0;  ///< [s]; AB2 takes an Euler step when the step differs from this
};

struct BadValue {
  std::string field;
  Count i = 0;
  Count j = 0;
  Count k = 0;
};

struct Health {
  double max_speed = 0;                ///< the largest horizontal velocity component [m s-1]
  double crossing_rate = 0;            ///< the largest |u|/dx + |v|/dy + |w|/dz [s-1]; times dt, the Courant number
  std::optional<BadValue> non_finite;  ///< if there is one, the other two are NaN
};

/// A model's clock and all that a checkpoint holds of its fields, on the device.
class SavedState {
 public:
  virtual ~SavedState() = default;
};

/// The ocean on this rank's tiles. Calls are collective unless they say otherwise.
class Model {
 public:
  virtual ~Model() = default;

  [[nodiscard]] virtual const ModelConfig& config() const = 0;
  /// The tiles that it works on.
  [[nodiscard]] virtual const Partition& partition() const = 0;
  /// The tiles as they were cut and dealt, before any were joined.
  [[nodiscard]] virtual const Partition& dealt_tiles() const = 0;
  [[nodiscard]] virtual const Clock& clock() const = 0;
  [[nodiscard]] virtual const std::vector<FieldInfo>& fields() const = 0;
  [[nodiscard]] virtual Diagnostics& diagnostics() = 0;

  /// Queues one step of dt [s]. It does not wait for the device.
  virtual void step(double dt) = 0;

  /// Not collective. Copies out a box inside the `owned_nodes` of `partition().local[tile]`. Land reads as +0.
  virtual void read(const std::string& field, std::size_t tile, const Box& box, std::span<double> values) = 0;

  /// Not collective. The reverse of `read`, for any field but a diagnostic. Values in land are ignored.
  /// `resume` or `start_over` must follow, before anything else.
  virtual void write(const std::string& field, std::size_t tile, const Box& box, std::span<const double> values) = 0;
  /// Goes on, to the bit, from the state, transports and memory that were written.
  virtual void resume(const Clock& clock) = 0;
  /// Takes the state as a new initial condition at the present time.
  virtual void start_over() = 0;

  /// Not collective. Copies the state without leaving the device.
  [[nodiscard]] virtual std::unique_ptr<SavedState> copy_state() = 0;
  /// Goes on, to the bit, from a copy that a model of the same config and partition made.
  virtual void restore(const SavedState& saved) = 0;

  /// The same on every rank and for every partition, as is the hash.
  [[nodiscard]] virtual Health health() = 0;
  /// The highest frequency [s-1] of an inertia-gravity wave in any wet column, for the present stratification.
  [[nodiscard]] virtual double wave_frequency() = 0;
  /// Of the bits of the state and the transports.
  [[nodiscard]] virtual std::uint64_t state_hash() = 0;
};

/// Throws InputError for a grid that would not fit in memory even if it were mostly land. Call it before anything looks
/// at each column, which on such a grid takes long.
void refuse_vast_grid(const ModelConfig& config, const Communicator& world);

/// Builds the model in its initial state. Throws InputError, before any large allocation, if the partition does not
/// fit, if the fields do not fit in memory or in the index type, or if a custom forcing names a field that is not
/// stepped.
std::unique_ptr<Model> make_model(const ModelConfig& config, const Communicator& world);

}  // namespace ocean
