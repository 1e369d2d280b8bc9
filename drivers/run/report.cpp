#include "drivers/run/report.hpp"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "core/device/buffer.hpp"
#include "core/device/runtime.hpp"
#include "core/netcdf/file.hpp"
#include "core/parallel/library.hpp"
#include "core/version.hpp"
#include "drivers/run/say.hpp"
#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

using Json = nlohmann::ordered_json;

/// Names from users and hosts need not be UTF-8.
std::string text_of(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace); }

Json describe_rank(const Run& run, const Measurements& measured) {
  const RuntimeInfo& info = runtime_info();
  return {{"rank", run.world.rank()},
          {"host", info.host},
          {"device", info.device},
          {"gpu", info.gpu >= 0 ? Json(info.gpu) : Json()},
          {"threads", info.threads},
          {"tiles", run.model.dealt_tiles().local.size()},
          {"ms_per_step", 1e3 * measured.step_seconds},
          {"peak_bytes", peak_buffer_bytes()}};
}

Json describe_versions() {
  const RuntimeInfo& info = runtime_info();
  const auto if_any = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  return {{"ocean_sim", version()},
          {"compiler", compiler()},
          {"kokkos", info.kokkos_version},
          {"mpi", mpi_library_version()},
          {"netcdf", netcdf::library_version()},
          {"cuda_runtime", if_any(info.cuda_runtime_version)},
          {"cuda_driver", if_any(info.cuda_driver_version)}};
}

Json spread_over_ranks(double value, const Communicator& world) {
  const std::vector<double> all = world.gather({&value, 1});
  return {{"min", std::ranges::min(all)},
          {"mean", std::reduce(all.begin(), all.end()) / world.size()},
          {"max", std::ranges::max(all)}};
}

/// For one call of an exchange, counts are summed over the ranks and times are their mean.
Json describe_halos(const Communicator& world, const Measurements& measured) {
  const auto total = [&](Count count) {
    auto sum = static_cast<std::uint64_t>(count);
    world.sum({&sum, 1});
    return sum;
  };
  double packing = 0;
  double waiting = 0;
  Json exchanges = Json::array();
  for (const HaloCost& cost : measured.halos) {
    if (cost.calls == 0) continue;
    const double calls = static_cast<double>(cost.calls) / static_cast<double>(std::max<Count>(measured.steps, 1));
    packing += calls * cost.packing_seconds;
    waiting += calls * cost.waiting_seconds;
    exchanges.push_back({{"calls_per_step", calls},
                         {"messages", total(cost.messages)},
                         {"bytes_sent", total(cost.bytes_sent)},
                         {"bytes_copied", total(cost.bytes_copied)},
                         {"packing_ms", spread_over_ranks(1e3 * cost.packing_seconds, world)["mean"]},
                         {"overlap_ms", spread_over_ranks(1e3 * cost.overlap_seconds, world)["mean"]}});
  }
  return {{"packing_ms_per_step", spread_over_ranks(1e3 * packing, world)},
          {"waiting_ms_per_step", spread_over_ranks(1e3 * waiting, world)},
          {"device_to_device", runtime_info().device_messages},
          {"exchanges", exchanges}};
}

/// Times are the slowest rank's, and stages rank 0's.
Json gather_report(const Run& run, const Measurements& measured) {
  const Plan& plan = run.plan;
  const Partition& partition = run.model.dealt_tiles();
  auto seconds = run.phases.seconds();
  run.world.max(seconds);
  double step_seconds = measured.step_seconds;
  run.world.max({&step_seconds, 1});
  std::uint64_t peak_bytes = peak_buffer_bytes();
  run.world.sum({&peak_bytes, 1});
  Count wet_cells = 0;
  for (const Tile& tile : partition.tiles) wet_cells += tile.wet_cells;
  const Count cells = plan.model.grid.nodes(ccc).size();
  const double steps_per_second = step_seconds > 0 ? 1 / step_seconds : 0;

  Json json{{"case", plan.name},
            {"backend", runtime_info().backend},
            {"revision", revision()},
            {"precision", plan.settings.text("run.precision")},
            {"size", plan.settings.text("grid.size")},
            {"partition", fmt::format("{}x{}", partition.counts.x, partition.counts.y)},
            {"ranks", run.world.size()},
            {"tiles", partition.tiles.size()},
            {"joined_tiles", run.model.partition().tiles.size()},
            {"busiest_share", std::ranges::max(shares_of_water(partition, run.world.size()))},
            {"cells", cells},
            {"wet_cells", wet_cells},
            {"steps", measured.steps},
            {"dt", plan.step.dt},
            {"substeps", plan.step.substeps},
            {"ms_per_step", 1e3 * step_seconds},
            {"cell_steps_per_second", static_cast<double>(cells) * steps_per_second},
            {"simulated_years_per_day", measured.mean_dt * steps_per_second / 365},
            {"peak_bytes", peak_bytes},
            {"final_step", measured.clock.step},
            {"model_time", measured.clock.time},
            {"state_hash", fmt::format("{:016x}", measured.state_hash)}};
  for (std::size_t n = 0; n < seconds.size(); ++n) json["phases"][std::string(phase_names.at(n))] = seconds.at(n);
  for (const KernelTime& stage : measured.stages) {
    const double steps = measured.profiled_steps;
    json["stages"].push_back(
        {{"name", stage.name}, {"launches", stage.launches / steps}, {"ms_per_step", 1e3 * stage.seconds / steps}});
  }
  json["halo"] = describe_halos(run.world, measured);
  json["versions"] = describe_versions();
  for (const std::string& rank : run.world.gather(text_of(describe_rank(run, measured)))) {
    if (run.world.rank() == 0) json["rank_details"].push_back(Json::parse(rank));
  }
  return json;
}

void print_tables(const Json& json) {
  const auto number = [&](const char* key) { return json.at(key).get<double>(); };
  if (json.contains("stages")) {
    say("  {:<28} {:>9} {:>10}\n", "stage", "launches", "ms/step");
    for (const Json& stage : json.at("stages")) {
      say("  {:<28} {:>9g} {:>10.4f}\n", stage.at("name").get<std::string>(), stage.at("launches").get<double>(),
          stage.at("ms_per_step").get<double>());
    }
  }
  say("\n  {:<14} {:>8} {:>8} {:>8}\n", "halos, ms/step", "min", "mean", "max");
  for (const std::string part : {"packing", "waiting"}) {
    const auto ms = [&](const char* key) { return json.at("halo").at(part + "_ms_per_step").at(key).get<double>(); };
    say("  {:<14} {:>8.4f} {:>8.4f} {:>8.4f}\n", part, ms("min"), ms("mean"), ms("max"));
  }
  say("\n  {:<12} {:>10}\n", "phase", "seconds");
  for (const auto& phase : json.at("phases").items())
    say("  {:<12} {:>10.4f}\n", phase.key(), phase.value().get<double>());
  say("\n  {:.4g} ms a step, {:.3g} cell steps a second, {:.3g} simulated years a day\n", number("ms_per_step"),
      number("cell_steps_per_second"), number("simulated_years_per_day"));
  say("  {} of fields, {:.0f} bytes a cell; state hash {}\n", format_bytes(number("peak_bytes")),
      number("peak_bytes") / number("cells"), json.at("state_hash").get<std::string>());
}

}  // namespace

void report(const Run& run, const Measurements& measured, const std::string& path) {
  const Json json = gather_report(run, measured);
  run.world.on_root([&] {
    print_tables(json);
    if (path.empty()) return;
    std::ofstream file(path);
    if (!(file << text_of(json) << '\n' << std::flush)) throw RunError(path + ": cannot write the report.");
  });
}

}  // namespace ocean
