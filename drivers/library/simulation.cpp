#include "drivers/library/simulation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "drivers/commands/command_line.hpp"
#include "drivers/model/custom/coordinate_source.hpp"
#include "drivers/output/files/destination.hpp"
#include "drivers/output/save_state.hpp"
#include "drivers/run/run.hpp"

namespace ocean {
namespace {

Plan plan_of(const Experiment& experiment, const Communicator& world) {
  Request request{.case_name = experiment.base, .inputs = experiment.inputs};
  for (const std::string& text : experiment.settings) request.assignments.push_back({"settings", text});
  Case asked;
  world.agree([&] { asked = read_case(request); });
  Plan plan = plan_for_device(asked, Purpose::run, world);
  for (const CustomForcing& forcing : experiment.forcings)
    plan.model.custom_forcings.push_back(std::make_shared<CustomForcing>(forcing));
  return plan;
}

const FieldInfo& find_field(const Model& model, const std::string& name) {
  std::vector<std::string> names;
  for (const FieldInfo& field : model.fields()) {
    if (field.name == name) return field;
    names.push_back(field.name);
  }
  throw InputError(fmt::format("there is no field '{}'. This model has {}.", name, fmt::join(names, ", ")));
}

std::string describe(const Box& box) {
  return fmt::format("[{}, {}) x [{}, {}) x [{}, {})", box.x.begin, box.x.end, box.y.begin, box.y.end, box.z.begin,
                     box.z.end);
}

void check_inside(const std::string& field, const Box& box, const Box& nodes) {
  if (overlap(box, nodes) == box) return;
  throw InputError(fmt::format("the box {} is not inside the nodes of {}, {}.", describe(box), field, describe(nodes)));
}

std::size_t index_in(const Box& box, Count i, Count j, Count k) {
  return static_cast<std::size_t>(box.offset(i, j, k));
}

}  // namespace

struct Simulation::Parts {
  Parts(const Experiment& experiment, const Communicator& ranks)
      : world(ranks), plan(plan_of(experiment, world)), model(make_model(plan.model, world)) {}

  /// Calls `use(tile, part, values)` for each of this rank's shares of the box, with room for its values.
  template <class Use>
  void for_each_share(const FieldInfo& field, const Box& box, const Use& use) const {
    const std::vector<Tile>& tiles = model->partition().local;
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
      const Box part = overlap(box, owned_nodes(plan.model.grid, tiles[tile], field.at));
      std::vector<double> values(static_cast<std::size_t>(part.size()));
      if (!part.empty()) use(tile, part, values);
    }
  }

  template <class ValueAt>
  void assign(const FieldInfo& field, const Box& box, const ValueAt& value_at) {
    if (field.role != FieldRole::state)
      throw InputError(field.name + " follows from the state. Only u, v, eta and the tracers can be set.");
    for_each_share(field, box, [&](std::size_t tile, const Box& part, std::vector<double>& values) {
      for_each_in(part, [&](Count i, Count j, Count k) { values[index_in(part, i, j, k)] = value_at(i, j, k); });
      model->write(field.name, tile, part, values);
    });
    model->start_over();
    run = new_run();  // the old one remembers the health of the old state
  }

  std::unique_ptr<Run> new_run() { return std::make_unique<Run>(plan, *model, world, phases); }

  Communicator world;
  Plan plan;
  std::unique_ptr<Model> model;
  Phases phases;
  std::unique_ptr<Run> run = new_run();
};

Simulation::Simulation(const Experiment& experiment, const Communicator& world)
    : parts_(std::make_unique<Parts>(experiment, world)) {}

Simulation::~Simulation() = default;

void Simulation::step() {
  Run& run = *parts_->run;
  if (run.steps_taken() == 0) run.health();
  run.step();
  if (run.check_is_due()) run.health();
}

bool Simulation::reached_end() const { return parts_->run->reached_end(); }
Count Simulation::steps() const { return parts_->model->clock().step; }
double Simulation::time() const { return parts_->model->clock().time; }

Box Simulation::nodes(const std::string& field) const {
  const FieldInfo& info = find_field(*parts_->model, field);
  Box box = parts_->plan.model.grid.nodes(info.at);
  if (!info.has_levels) box.z = {0, 1};
  return box;
}

std::vector<double> Simulation::read(const std::string& field, const Box& box) {
  check_inside(field, box, nodes(field));
  Model& model = *parts_->model;
  // At most one rank owns a node, so a sum of bits passes its value on unchanged.
  std::vector<std::uint64_t> bits(static_cast<std::size_t>(box.size()));
  const auto read_share = [&](std::size_t tile, const Box& part, std::vector<double>& values) {
    model.read(field, tile, part, values);
    for_each_in(part, [&](Count i, Count j, Count k) {
      bits[index_in(box, i, j, k)] = std::bit_cast<std::uint64_t>(values[index_in(part, i, j, k)]);
    });
  };
  parts_->for_each_share(find_field(model, field), box, read_share);
  parts_->world.sum(bits);
  std::vector<double> values(bits.size());
  std::ranges::transform(bits, values.begin(), [](std::uint64_t word) { return std::bit_cast<double>(word); });
  return values;
}

void Simulation::write(const std::string& field, const Box& box, std::span<const double> values) {
  check_inside(field, box, nodes(field));
  if (std::ssize(values) != box.size()) {
    throw InputError(fmt::format("{} values are given for {}, but the box {} has {} nodes.", values.size(), field,
                                 describe(box), box.size()));
  }
  parts_->assign(find_field(*parts_->model, field), box,
                 [&](Count i, Count j, Count k) { return values[index_in(box, i, j, k)]; });
}

void Simulation::set(const std::string& field, const Profile& profile) {
  const FieldInfo& info = find_field(*parts_->model, field);
  const Grid& grid = parts_->plan.model.grid;
  parts_->assign(info, nodes(field), [&](Count i, Count j, Count k) {
    const Position position = grid.position(info.at, i, j);
    return profile(position.longitude, position.latitude, info.has_levels ? grid.z(info.at, k) : 0);
  });
}

void Simulation::save(const std::string& path, bool overwrite) {
  const Communicator& world = parts_->world;
  world.agree([&] {
    if (world.rank() == 0) check_destination({path, overwrite, "save", "pass overwrite = true"});
  });
  parts_->run->health();
  save_state(path, *parts_->model, parts_->plan, world, overwrite);
}

}  // namespace ocean
