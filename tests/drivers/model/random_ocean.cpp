#include "tests/drivers/model/random_ocean.hpp"

#include <cmath>
#include <random>

#include "core/scramble.hpp"
#include "grids/images.hpp"
#include "tests/drivers/model/random_physics.hpp"

namespace ocean::test {
namespace {

template <class Body>
void for_nodes(const Box& box, const Body& body) {
  for (Count k = box.z.begin; k < box.z.end; ++k) {
    for (Count j = box.y.begin; j < box.y.end; ++j) {
      for (Count i = box.x.begin; i < box.x.end; ++i) body(i, j, k);
    }
  }
}

class IndexSource final : public Source {
 public:
  explicit IndexSource(NodeFunction function) : function_(std::move(function)) {}

  void sample(Count /*record*/, const Grid& /*grid*/, Location /*at*/, const Box& box,
              std::span<double> values) const override {
    auto value = values.begin();
    for_nodes(box, [&](Count i, Count j, Count k) { *value++ = function_(i, j, k); });
  }
  [[nodiscard]] bool varies_with_depth() const override { return true; }

 private:
  NodeFunction function_;
};

Box nodes_of(Box box, const FieldInfo& field) {
  if (!field.has_levels) box.z = {0, 1};
  return box;
}

MomentumScheme momentum_scheme(std::uint64_t number) {
  constexpr auto invariant = MomentumForm::vector_invariant;
  const std::vector<MomentumScheme> invariant_schemes{
      {invariant, 5, 5}, {invariant, 5, 9}, {invariant, 2, 2}, {invariant, 2, 2, Conserving::energy},
      {invariant, 3, 3}, {invariant, 7, 7}, {invariant, 9, 9}};
  number %= 15;
  return number < 7 ? invariant_schemes[number] : MomentumScheme{MomentumForm::flux, static_cast<int>(number) - 5};
}

void set_condition(ModelConfig& config, const std::string& field, Side side, ConditionKind kind, SharedSource source) {
  config.fields[field].boundaries[static_cast<std::size_t>(side)] = {kind, std::move(source)};
}

}  // namespace

SharedSource from_indices(NodeFunction function) { return std::make_shared<IndexSource>(std::move(function)); }

double noise(std::uint64_t seed, Count i, Count j, Count k) {
  const auto place = static_cast<std::uint64_t>((k * 4096 + j) * 4096 + i);
  return static_cast<double>(scrambled(scrambled(seed) + place) >> 11U) * 0x1p-53;
}

SharedSource noisy(std::uint64_t seed, double mean, double amplitude) {
  return from_indices([=](Count i, Count j, Count k) { return mean + amplitude * (noise(seed, i, j, k) - 0.5); });
}

double value_of(const Source& source, const Grid& grid, Location at, Count i, Count j, Count k) {
  double value = 0;
  source.sample(0, grid, at, {{i, i + 1}, {j, j + 1}, {k, k + 1}}, {&value, 1});
  return value;
}

ModelConfig noisy_ocean(std::uint64_t seed, Count nx, Count ny, Count nz) {
  ModelConfig config;
  config.checks_buffers = true;
  config.grid = {.nx = nx, .ny = ny, .south = -70, .north = 70};
  for (Count n = nz; n >= 0; --n) {
    config.grid.z_faces.push_back(-3000 * std::expm1(1.5 * static_cast<double>(n) / static_cast<double>(nz)) /
                                  std::expm1(1.5));
  }
  config.momentum_advection = momentum_scheme(0);
  config.tracer_advection = {5};
  config.buoyancy.equation = EquationOfState::teos10;
  config.tracers = {"T", "S", "c"};
  seed *= 16;
  config.fields["u"].initial = noisy(seed, 0, 0.6);
  config.fields["v"].initial = noisy(seed + 1, 0, 0.6);
  config.fields["eta"].initial = noisy(seed + 2, 0, 0.4);
  config.fields["T"].initial = from_indices([=](Count i, Count j, Count k) {
    return 4 + 16 * static_cast<double>(k) / static_cast<double>(nz) + 2 * noise(seed + 3, i, j, k);
  });
  config.fields["S"].initial = noisy(seed + 4, 35, 0.5);
  config.fields["c"].initial = noisy(seed + 5, 1, 1);
  return config;
}

void add_bathymetry(ModelConfig& config, std::uint64_t seed) {
  config.bottom_height = from_indices([seed = seed * 16 + 6](Count i, Count j, Count /*k*/) {
    const double relief = noise(seed, i / 3, j / 3, 1) + 0.5 * noise(seed, i, j, 0);
    return -3000 + 6000 * std::max(relief - 0.7, 0.0);
  });
}

void make_tripolar(ModelConfig& config) {
  config.grid.tripolar.emplace();
  config.bottom_height = from_indices([grid = config.grid, floor = config.bottom_height](Count i, Count j, Count k) {
    const Count from_pole = std::min(i % (grid.nx / 2), grid.nx / 2 - 1 - i % (grid.nx / 2));
    if (from_pole < 2 && j >= grid.ny - 3) return 1.0;
    const Original cell = original_node(grid, ccc, i, j);
    return floor ? value_of(*floor, grid, ccc, cell.i, cell.j, k) : -grid.depth();
  });
}

ModelConfig random_ocean(std::uint64_t seed, Count nx, Count ny, Count nz) {
  std::mt19937_64 random(seed);
  const auto one_in = [&](unsigned n) { return random() % n == 0; };
  ModelConfig config = noisy_ocean(seed, nx, ny, nz);
  add_bathymetry(config, seed);
  config.momentum_advection = momentum_scheme(seed);
  config.tracer_advection = {2 + static_cast<int>(seed % 8)};
  config.substeps = one_in(2) ? 30 : 9;
  if (one_in(2)) config.coriolis.scheme = Conserving::energy;
  if (one_in(3)) config.buoyancy.equation = EquationOfState::linear;
  if (one_in(2)) config.stepper = Stepper::rk3;
  if (config.stepper == Stepper::rk3 && !one_in(3)) config.coordinate = VerticalCoordinate::z_star;
  if (one_in(2)) config.drag = {.linear = 1e-3, .quadratic = 3e-3};
  if (one_in(2)) set_condition(config, "u", Side::top, ConditionKind::flux, noisy(seed + 7, 0, 2e-4));
  if (one_in(2)) set_condition(config, "T", Side::top, ConditionKind::flux, noisy(seed + 8, 0, 1e-4));
  if (one_in(2)) set_condition(config, "u", Side::south, ConditionKind::value, noisy(seed + 9, 0, 0.1));

  if (one_in(3)) {
    config.grid.east = 200;
    config.grid.periodic_x = false;
    set_condition(config, "v", Side::east, ConditionKind::value, noisy(seed + 10, 0, 0.1));
  } else if (config.momentum_advection.form == MomentumForm::vector_invariant && nx % 2 == 0 && one_in(2)) {
    make_tripolar(config);
  }

  if (!one_in(4)) add_random_closures(config, seed);
  if (one_in(2)) set_condition(config, "S", Side::south, ConditionKind::value, noisy(seed + 11, 35, 0.5));
  if (one_in(3)) add_atmosphere(config, seed);
  config.balances_fresh_water = one_in(2);
  return config;
}

std::unique_ptr<Model> run(const ModelConfig& config, int steps) {
  std::unique_ptr<Model> model = make_model(config, Communicator::alone());
  for (int n = 0; n < steps; ++n) model->step(stable_dt);
  return model;
}

double WholeField::largest() const {
  double result = 0;
  for (const double value : values) {
    if (std::isnan(value)) return value;
    result = std::max(result, std::abs(value));
  }
  return result;
}

Snapshot snapshot(Model& model) {
  const Grid& grid = model.config().grid;
  Snapshot all;
  for (const FieldInfo& field : model.fields()) {
    WholeField& whole = all[field.name];
    whole.nodes = nodes_of(grid.nodes(field.at), field);
    whole.values.resize(static_cast<std::size_t>(whole.nodes.size()));
    for (std::size_t tile = 0; tile < model.partition().local.size(); ++tile) {
      const Box box = nodes_of(owned_nodes(grid, model.partition().local[tile], field.at), field);
      std::vector<double> values(static_cast<std::size_t>(box.size()));
      model.read(field.name, tile, box, values);
      auto value = values.begin();
      for_nodes(box, [&](Count i, Count j, Count k) {
        whole.values[static_cast<std::size_t>(whole.nodes.offset(i, j, k))] = *value++;
      });
    }
  }
  return all;
}

void write_fields(Model& model, const Snapshot& from, const std::vector<FieldRole>& roles) {
  for (const FieldInfo& field : model.fields()) {
    if (std::ranges::count(roles, field.role) == 0) continue;
    for (std::size_t tile = 0; tile < model.partition().local.size(); ++tile) {
      const Box box = nodes_of(owned_nodes(model.config().grid, model.partition().local[tile], field.at), field);
      std::vector<double> values;
      for_nodes(box,
                [&, &whole = from.at(field.name)](Count i, Count j, Count k) { values.push_back(whole(i, j, k)); });
      model.write(field.name, tile, box, values);
    }
  }
}

void restore(Model& model, const Snapshot& from, const Clock& clock) {
  write_fields(model, from, {FieldRole::state, FieldRole::transport, FieldRole::memory});
  model.resume(clock);
}

testing::AssertionResult agree(const Snapshot& actual, const Snapshot& expected, double tolerance) {
  for (const auto& [name, want] : expected) {
    const WholeField& got = actual.at(name);
    const double allowed = tolerance * want.largest();
    for (std::size_t n = 0; n < want.values.size(); ++n) {
      if (std::abs(got.values.at(n) - want.values[n]) <= allowed) continue;
      const Count row = static_cast<Count>(n) / want.nodes.x.size();
      return testing::AssertionFailure() << name << " at (" << static_cast<Count>(n) % want.nodes.x.size() << ", "
                                         << row % want.nodes.y.size() << ", " << row / want.nodes.y.size() << ") is "
                                         << got.values[n] << ", not " << want.values[n];
    }
  }
  return testing::AssertionSuccess();
}

int floor_of(const ModelConfig& config, Count i, Count j) {
  return config.bottom_height ? config.grid.floor_level(value_of(*config.bottom_height, config.grid, ccc, i, j, 0)) : 0;
}

double over_surface(const ModelConfig& config, const std::function<double(Count i, Count j)>& function) {
  const Grid& grid = config.grid;
  long double sum = 0;
  for_nodes({{0, grid.nx}, {0, grid.ny}}, [&](Count i, Count j, Count /*k*/) {
    const double share = grid.tripolar && j == grid.ny - 1 ? 0.5 : 1;
    if (floor_of(config, i, j) < grid.nz()) sum += share * grid.spacing(ccc, i, j).area * function(i, j);
  });
  return static_cast<double>(sum);
}

double content(const ModelConfig& config, const Snapshot& state, const std::string& tracer) {
  const Grid& grid = config.grid;
  return over_surface(config, [&](Count i, Count j) {
    const int floor = floor_of(config, i, j);
    double column = 0;
    for (Count k = floor; k < grid.nz(); ++k)
      column += grid.dz(ccc, k) * (tracer.empty() ? 1 : state.at(tracer)(i, j, k));
    const bool follows_surface = tracer.empty() || config.coordinate == VerticalCoordinate::z_star;
    return column * (1 + (follows_surface ? state.at("eta")(i, j) / -grid.z(ccf, floor) : 0));
  });
}

}  // namespace ocean::test
