#include "drivers/model/model.hpp"

#include <cmath>
#include <limits>

#include "core/backend/queue.hpp"
#include "core/scramble.hpp"
#include "drivers/model/diagnostics/probes.hpp"
#include "drivers/model/field_catalog.hpp"
#include "drivers/model/time_stepper.hpp"
#include "kernels/state/initial_state.hpp"
#include "kernels/state/survey.hpp"

namespace ocean {
namespace {

/// Calls `use(part)` for parts of the box, in order, that are contiguous in its values and small enough to stage.
template <class Use>
void in_slabs(const Box& box, const Use& use) {
  constexpr Count most_values = Count{1} << 21;
  const Count levels = std::max<Count>(most_values / std::max<Count>(box.x.size() * box.y.size(), 1), 1);
  for (Count k = box.z.begin; k < box.z.end; k += levels) use(Box{box.x, box.y, {k, std::min(k + levels, box.z.end)}});
}

template <class Values>
Values part_of(Values values, const Box& box, const Box& slab) {
  return values.subspan(static_cast<std::size_t>(box.offset(slab.x.begin, slab.y.begin, slab.z.begin)),
                        static_cast<std::size_t>(slab.size()));
}

/// The inverse of `Box::offset`.
std::array<Count, 3> node_at(const Box& box, Count offset) {
  const Count row = offset / box.x.size();
  return {box.x.begin + offset % box.x.size(), box.y.begin + row % box.y.size(), box.z.begin + row / box.y.size()};
}

void refuse_names_of_diagnostics(const std::vector<std::string>& tracers) {
  for (const Diagnostic& diagnostic : all_diagnostics()) {
    if (std::ranges::count(tracers, diagnostic.info.name) == 0) continue;
    throw InputError(std::string("tracers.passive has the name ") + diagnostic.info.name + ", which is taken by the " +
                     diagnostic.info.long_name + ".");
  }
}

template <class Real>
struct SavedStateIn final : SavedState {
  Clock clock;
  std::vector<State<Real>> tiles;
};

template <class Real>
class ModelIn final : public Model {
 public:
  ModelIn(const ModelConfig& config, const Communicator& world)
      : ocean_(config, world),
        stepper_(ocean_),
        catalog_(ocean_, stepper_.processes()),
        extremes_("extremes", extreme_count) {
    world.agree([&] { set_initial_values(); });
    stepper_.prepare(clock_.time, false);
  }

  [[nodiscard]] const ModelConfig& config() const override { return ocean_.config; }
  [[nodiscard]] const Partition& partition() const override { return ocean_.partition; }
  [[nodiscard]] const Partition& dealt_tiles() const override { return ocean_.dealt_tiles; }
  [[nodiscard]] const Clock& clock() const override { return clock_; }
  [[nodiscard]] const std::vector<FieldInfo>& fields() const override { return catalog_.fields(); }

  [[nodiscard]] Diagnostics& diagnostics() override { return probes_; }

  void step(double dt) override {
    with_batched_launches([&] { stepper_.step(clock_, dt); });
    // Only now, so that a GPU has work while the threads start.
    for (TileFields<Real>& tile : ocean_.tiles) tile.read_inputs_ahead();
    clock_ = {clock_.step + 1, clock_.time + dt, dt};
    has_corrections_ = true;
    catalog_.forget_diagnostics();
  }

  void read(const std::string& field, std::size_t tile, const Box& box, std::span<double> values) override {
    const StoredField<Real> stored = catalog_.find(field, tile);
    in_slabs(box, [&](const Box& slab) {
      const DeviceArray<double>& packed = staging(slab);
      pack_field(ocean_.tiles[tile].geometry(), stored, relative_to(partition().local[tile], slab), packed.data());
      packed.download(part_of(values, box, slab));
    });
  }

  void write(const std::string& field, std::size_t tile, const Box& box, std::span<const double> values) override {
    apply_corrections();
    const StoredField<Real> stored = catalog_.find(field, tile);
    in_slabs(box, [&](const Box& slab) {
      const DeviceArray<double>& packed = staging(slab);
      packed.upload(part_of(values, box, slab));
      unpack_field(ocean_.tiles[tile].geometry(), stored, relative_to(partition().local[tile], slab), packed.data());
    });
  }

  void resume(const Clock& clock) override { restart_at(clock, true); }

  void start_over() override {
    forget_failure();
    restart_at({clock_.step, clock_.time, 0}, false);
  }

  std::unique_ptr<SavedState> copy_state() override {
    apply_corrections();
    auto saved = std::make_unique<SavedStateIn<Real>>();
    saved->clock = clock_;
    for (const TileFields<Real>& tile : ocean_.tiles)
      saved->tiles.emplace_back(ocean_.registry, tile.grid).assign(tile.state);
    return saved;
  }

  void restore(const SavedState& saved) override {
    const auto& copy = dynamic_cast<const SavedStateIn<Real>&>(saved);
    apply_corrections();
    forget_failure();
    for (std::size_t tile = 0; tile < ocean_.tiles.size(); ++tile) ocean_.tiles[tile].state.assign(copy.tiles.at(tile));
    restart_at(copy.clock, true);
  }

  Health health() override {
    std::array<double, extreme_count> extremes{};
    extremes_.upload(extremes);
    for (const TileFields<Real>& tile : ocean_.tiles) {
      std::vector<View3D<const Real>> tracers;
      for (const std::string& tracer : config().tracers) tracers.push_back(tile[tracer]);
      survey_state<Real>(tile.geometry(), tile.velocity(), tile["eta"], tracers, extremes_.data());
    }
    extremes_.download(extremes);
    ocean_.world.max(extremes);
    constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
    if (extremes[non_finite] > 0) return {unknown, unknown, first_bad_value()};
    return {extremes[top_speed], extremes[crossing_rate]};
  }

  double wave_frequency() override {
    std::array<double, 1> highest{};
    extremes_.upload(highest);
    for (const TileFields<Real>& tile : ocean_.tiles) {
      survey_waves(tile.geometry(), config().buoyancy, tile.active_tracers(), extremes_.data());
    }
    extremes_.download(highest);
    ocean_.world.max(highest);
    return highest[0];
  }

  std::uint64_t state_hash() override {
    std::uint64_t hash = 0;
    std::uint64_t salt = 0;
    for (const FieldInfo& field : fields()) {
      if (field.role != FieldRole::state && field.role != FieldRole::transport) continue;
      salt = scrambled(salt);
      for (std::size_t t = 0; t < ocean_.tiles.size(); ++t) {
        const Tile& tile = partition().local[t];
        hash += hash_field(ocean_.tiles[t].geometry(), catalog_.find(field.name, t), relative_to(tile, owned(field, t)),
                           relative_to(tile, config().grid.nodes(field.at)), salt);
      }
    }
    ocean_.world.sum({&hash, 1});
    return hash;
  }

 private:
  [[nodiscard]] Box owned(const FieldInfo& field, std::size_t tile) const {
    Box box = owned_nodes(config().grid, partition().local[tile], field.at);
    if (!field.has_levels) box.z = {0, 1};
    return box;
  }

  const DeviceArray<double>& staging(const Box& box) {
    const auto size = static_cast<std::size_t>(box.size());
    if (staging_.size() < size) staging_ = {"staging", size};
    return staging_;
  }

  void set_initial_values() {
    for (const TileFields<Real>& tile : ocean_.tiles) {
      if (config().initial_state == InitialState::rest) break;
      for (const std::string& name : config().stepped_fields()) {
        set_initial_state<Real>(config().initial_state, config().seed, config().grid, tile.grid, name,
                                node_of(location_of(name)), tile[name]);
      }
    }
    for (const auto& [name, given] : config().fields) {
      for (std::size_t tile = 0; given.initial && tile < ocean_.tiles.size(); ++tile) {
        set_from(*given.initial, ocean_.registry.field(name).info, tile);
      }
    }
  }

  void set_from(const Source& source, const FieldInfo& field, std::size_t tile) {
    const Grid& grid = config().grid;
    const RecordBlend blend = source.blend_at(0);
    in_slabs(owned(field, tile), [&](const Box& slab) {
      const Box sampled = field.has_levels ? slab : Box{slab.x, slab.y, {grid.nz() - 1, grid.nz()}};
      std::vector<double> values(static_cast<std::size_t>(slab.size()));
      source.sample(blend.earlier, grid, field.at, sampled, values);
      if (blend.weight != 0) {
        std::vector<double> later(values.size());
        source.sample(blend.later, grid, field.at, sampled, later);
        for (std::size_t n = 0; n < values.size(); ++n) values[n] += blend.weight * (later[n] - values[n]);
      }
      write(field.name, tile, slab, values);
    });
  }

  void apply_corrections() {
    if (!std::exchange(has_corrections_, false)) return;
    for (const TileFields<Real>& tile : ocean_.tiles) {
      for (const std::string name : {"u", "v"})
        apply_correction<Real>(tile.geometry(), tile[name], tile[name + ".correction"]);
    }
  }

  /// A run that failed leaves NaN in what it remembers, and a weight of 0 does not remove that.
  void forget_failure() const {
    std::vector<std::string> remembered;
    for (const std::string& name : config().stepped_fields()) remembered.push_back(history_of(config(), name));
    for (const FieldInfo& field : fields()) {
      if (field.role == FieldRole::memory && std::ranges::count(remembered, field.name) == 0)
        remembered.push_back(field.name);
    }
    for (const TileFields<Real>& tile : ocean_.tiles) {
      for (const std::string& name : remembered) {
        fill_field(tile.geometry(), stored(tile[name]), tile.geometry().cells, Filled::not_finite, Real(0));
      }
    }
  }

  void restart_at(const Clock& clock, bool transports_are_set) {
    apply_corrections();
    clock_ = clock;
    catalog_.forget_diagnostics();
    stepper_.prepare(clock_.time, transports_are_set);
  }

  /// In the order of the fields, and then of files.
  std::optional<BadValue> first_bad_value() {
    for (const FieldInfo& field : fields()) {
      if (field.role != FieldRole::state) continue;
      const Box nodes = config().grid.nodes(field.at);
      Count first = nodes.size();
      for (std::size_t tile = 0; tile < ocean_.tiles.size(); ++tile) {
        in_slabs(owned(field, tile),
                 [&](const Box& slab) { first = std::min(first, first_bad_offset(field, tile, slab, nodes)); });
      }
      ocean_.world.min({&first, 1});
      if (first == nodes.size()) continue;
      const auto [i, j, k] = node_at(nodes, first);
      return BadValue{field.name, i, j, k};
    }
    return std::nullopt;
  }

  Count first_bad_offset(const FieldInfo& field, std::size_t tile, const Box& slab, const Box& nodes) {
    std::vector<double> values(static_cast<std::size_t>(slab.size()));
    read(field.name, tile, slab, values);
    const Count n =
        std::find_if(values.begin(), values.end(), [](double v) { return !std::isfinite(v); }) - values.begin();
    if (n == slab.size()) return nodes.size();
    const auto [i, j, k] = node_at(slab, n);
    return nodes.offset(i, j, k);
  }

  Ocean<Real> ocean_;
  TimeStepper<Real> stepper_;
  FieldCatalog<Real> catalog_;
  Probes<Real> probes_{ocean_, catalog_, stepper_.budgets()};
  Clock clock_;
  bool has_corrections_ = false;
  DeviceArray<double> staging_;
  DeviceArray<double> extremes_;
};

}  // namespace

std::unique_ptr<Model> make_model(const ModelConfig& config, const Communicator& world) {
  refuse_names_of_diagnostics(config.tracers);
  if (config.precision == Precision::f64) return std::make_unique<ModelIn<double>>(config, world);
  return std::make_unique<ModelIn<float>>(config, world);
}

}  // namespace ocean
