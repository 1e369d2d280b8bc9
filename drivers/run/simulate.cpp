#include "drivers/run/simulate.hpp"

#include <cmath>

#include "core/device/runtime.hpp"
#include "drivers/output/recorder.hpp"
#include "drivers/output/save_state.hpp"
#include "drivers/run/progress.hpp"
#include "drivers/run/report.hpp"
#include "drivers/run/summary.hpp"

namespace ocean {
namespace {

class FinalState final : public Activity {
 public:
  explicit FinalState(const FileOptions& files) : files_(files) {}
  void finish(Run& run) override {
    if (run.reached_end()) save_state(files_.save, run.model, run.plan, run.world, files_.overwrite);
  }

 private:
  const FileOptions& files_;
};

Activities activities_of(RunFiles& files, const Plan& plan, Model& model, const std::optional<StopRequest>& stop,
                         const Communicator& world) {
  Activities activities;
  activities.push_back(std::make_unique<Progress>());
  if (stop) activities.push_back(std::make_unique<Recorder>(files, plan, model, *stop, world));
  if (!files.options().save.empty()) activities.push_back(std::make_unique<FinalState>(files.options()));
  return activities;
}

/// The options that are not settings, but decide which collective calls a rank makes.
std::string describe_options(const Request& request) {
  const FileOptions& files = request.files;
  return fmt::format("{} --output '{}' --restart '{}' --save '{}' --wall-time {}{}",
                     request.command == Command::bench ? "bench" : "run", files.output, files.restart, files.save,
                     request.wall_time.value_or(0), files.overwrite ? " --overwrite" : "");
}

Measurements measure(Run& run, Count steps, double step_seconds) {
  return {.steps = steps,
          .step_seconds = step_seconds,
          .mean_dt = run.time_covered() / static_cast<double>(std::max<Count>(run.steps_taken(), 1)),
          .clock = run.model.clock(),
          .halos = take_halo_costs(),
          .state_hash = run.model.state_hash()};
}

Measurements run_case(Run& run, const Activities& activities) {
  take_halo_costs();  // those of the set-up
  run_to_end(run, activities);
  const Count steps = run.steps_taken();
  const double loop = run.phases.seconds(Phase::loop) / static_cast<double>(std::max<Count>(steps - 1, 1));
  return measure(run, steps, steps > 1 ? loop : run.phases.seconds(Phase::first_step));
}

Measurements bench_case(Run& run) {
  constexpr int profiled_steps = 4;
  const Count steps = run.plan.settings.integer("bench.steps");
  const auto advance = [&](Count count) {
    for (Count n = 0; n < count; ++n) run.step();
  };
  run.health();
  for (const Phase phase : {Phase::first_step, Phase::loop, Phase::second_loop}) {
    run.phases.untimed([&] {
      take_halo_costs();
      run.world.barrier();
    });
    run.phases.enter(phase);
    advance(phase == Phase::first_step ? 1 : steps);
  }
  run.phases.enter(Phase::output);
  run.health();
  Measurements measured = measure(run, steps, run.phases.seconds(Phase::second_loop) / static_cast<double>(steps));
  if (run.plan.step.adaptive) {  // it starts short, and would take longer than the loops to grow
    measured.mean_dt = run.plan.step.adapted(HUGE_VAL, run.model.wave_frequency(), run.health().crossing_rate);
  }
  measured.profiled_steps = profiled_steps;
  run.phases.untimed([&] { measured.stages = profile_kernels([&] { advance(profiled_steps); }); });
  return measured;
}

}  // namespace

ExitStatus simulate(const Request& request, const Communicator& world) {
  const Purpose purpose = request.command == Command::bench ? Purpose::bench : Purpose::run;
  std::optional<StopRequest> stop;  // only a run with checkpoints outlasts a signal
  if (!request.files.output.empty()) stop.emplace(request.wall_time);
  Case asked;
  world.agree([&] { asked = read_case(request); });
  refuse_differing_ranks(asked, describe_options(request), world);
  RunFiles files(request.files, asked, request.case_name, world);
  if (files.checkpoint() != nullptr) asked.resumed = files.checkpoint()->resumed(asked.settings);

  const Runtime runtime(world, {asked.settings.flag("run.share_gpus"), asked.settings.flag("run.host_buffers")});
  Phases phases;
  phases.enter(Phase::setup);
  const Plan plan = plan_for_device(asked, purpose, world);
  const std::unique_ptr<Model> model = make_model(plan.model, world);
  files.resume(*model, plan);
  const Activities activities = activities_of(files, plan, *model, stop, world);
  Run run(plan, *model, world, phases);
  print_summary(run, request);

  const Measurements measured = purpose == Purpose::bench ? bench_case(run) : run_case(run, activities);
  phases.enter(Phase::output);
  report(run, measured, request.files.report);
  return run.stopped_early() ? stopped_early : done;
}

}  // namespace ocean
