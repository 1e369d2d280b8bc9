#pragma once

// The interface for other projects: see docs/library.md.

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/box.hpp"
#include "core/device/runtime.hpp"
#include "core/parallel/session.hpp"
#include "drivers/model/custom/forcing.hpp"

namespace ocean {

/// The lifetime of MPI and of the device. A process makes one, which must outlive its simulations.
class Session {
 public:
  explicit Session(RuntimeOptions options = {}) : runtime_(mpi_.world(), options) {}
  [[nodiscard]] const Communicator& world() const { return mpi_.world(); }

 private:
  MpiSession mpi_;
  Runtime runtime_;
};

struct Experiment {
  std::string base = "simple";          ///< a built-in case, or the path of a settings file
  std::vector<std::string> settings;    ///< "KEY=VALUE", as for --set
  std::vector<std::string> inputs;      ///< NetCDF files, as for --input
  std::vector<CustomForcing> forcings;  ///< from `make_forcing`
};

/// A model and its clock. Every rank makes the same calls. Bad arguments throw InputError.
class Simulation {
 public:
  /// Of the longitude and latitude [degrees], and the height at rest [m].
  using Profile = std::function<double(double longitude, double latitude, double z)>;

  Simulation(const Experiment& experiment, const Communicator& world);
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// Queues one step. Every few steps it looks at the state, and throws RunError if that is not finite.
  void step();
  /// Whether the clock has reached time.steps or time.duration. Steps may go on beyond that.
  [[nodiscard]] bool reached_end() const;
  [[nodiscard]] Count steps() const;
  /// [s]
  [[nodiscard]] double time() const;

  /// All of a field's nodes, in global indices. Values on a box are in the order of `Box::offset`.
  [[nodiscard]] Box nodes(const std::string& field) const;
  /// Every rank gets all the values. Land reads as 0.
  [[nodiscard]] std::vector<double> read(const std::string& field, const Box& box);
  [[nodiscard]] std::vector<double> read(const std::string& field) { return read(field, nodes(field)); }

  /// These set u, v, eta or a tracer, apart from its land. The model goes on as from a new initial condition.
  void write(const std::string& field, const Box& box, std::span<const double> values);
  void set(const std::string& field, const Profile& profile);

  /// Writes a state file, as --save does.
  void save(const std::string& path, bool overwrite = false);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ocean
