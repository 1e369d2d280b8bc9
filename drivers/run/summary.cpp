#include "drivers/run/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/device/runtime.hpp"
#include "core/version.hpp"
#include "drivers/output/streams/stream_settings.hpp"
#include "drivers/run/say.hpp"
#include "drivers/settings/notation.hpp"

namespace ocean {
namespace {

constexpr std::size_t most_lines = 8;  // of tiles, and of ranks

void print_line(std::string_view label, const std::string& text) { say("  {:<10} {}\n", label, text); }

void print_list(std::string_view label, const std::vector<std::string>& lines, std::size_t total) {
  for (std::size_t n = 0; n < std::min(lines.size(), most_lines); ++n) print_line(n == 0 ? label : "", lines[n]);
  if (total > most_lines) print_line("", fmt::format("and {} more", total - most_lines));
}

std::string describe_grid(const Plan& plan) {
  const Grid& grid = plan.model.grid;
  const std::string extent =
      grid.tripolar ? fmt::format("tripolar from latitude {:g}", grid.south)
                    : fmt::format("longitude {:g} to {:g} ({}), latitude {:g} to {:g}", grid.west, grid.east,
                                  grid.periodic_x ? "periodic" : "walls", grid.south, grid.north);
  return fmt::format("{}, {}, {:g} m deep, {}", plan.settings.text("grid.size"), extent, grid.depth(),
                     plan.settings.text("grid.vertical_coordinate"));
}

std::string describe_physics(const Plan& plan) {
  const Settings& settings = plan.settings;
  std::string text = fmt::format("{} {} momentum", settings.text("momentum.form"), settings.text("momentum.advection"));
  if (!settings.is("momentum.vorticity", "same"))
    text += fmt::format(" ({} vorticity)", settings.text("momentum.vorticity"));
  if (plan.model.tracers.empty()) return text + ", no tracers";
  return fmt::format("{}, {} tracers {}, equation of state {}", text, settings.text("tracers.advection"),
                     fmt::join(plan.model.tracers, " "), settings.text("buoyancy.equation_of_state"));
}

std::string describe_time(const Plan& plan, Command command) {
  const Settings& settings = plan.settings;
  std::string length = fmt::format("a first step and two loops of {}", settings.integer("bench.steps"));
  if (command == Command::run) {
    length = plan.end_time ? "until " + format_duration(*plan.end_time)
                           : fmt::format("{} steps", settings.integer("time.steps"));
  }
  return fmt::format("{}, {} {:g} s, {} substeps, {}", settings.text("time.stepper"),
                     plan.step.adaptive ? "adaptive step of up to" : "step", plan.step.dt, plan.step.substeps, length);
}

void print_closures(const Settings& settings) {
  std::vector<std::string> closures;
  for (const auto& [key, entry] : settings.entries()) {
    if (!key.starts_with("closures.") || entry.value == Value(0.0) || entry.value == Value(false)) continue;
    closures.push_back(fmt::format("{} = {}", key.substr(key.find('.') + 1), to_toml(entry.value)));
  }
  if (!closures.empty()) print_line("closures", fmt::format("{}", fmt::join(closures, ", ")));
}

std::string describe_dates(const Epoch& epoch, const Clock& clock) {
  std::string text = fmt::format("from {}, {} calendar", format_date(epoch.start), calendar_name(epoch.calendar));
  if (clock.time == 0) return text;
  const Date now = date_at(epoch.calendar, instant(epoch.calendar, epoch.start) + clock.time);
  return fmt::format("{}; this job begins at {}", text, format_date(now));
}

void print_tiles(const Model& model, int ranks) {
  const Partition& partition = model.dealt_tiles();
  std::string text = fmt::format(
      "{} on {} rank{}", partition.recut ? "auto" : fmt::format("{}x{}", partition.counts.x, partition.counts.y), ranks,
      ranks == 1 ? "" : "s");
  if (partition.recut) {
    text += ", cut to share out the water";
  } else if (!partition.dropped.empty()) {
    text += fmt::format(", {} dropped as all land", partition.dropped.size());
  }
  if (ranks > 1) {
    text += fmt::format(", the busiest with {:.2f} of its share", std::ranges::max(shares_of_water(partition, ranks)));
  }
  if (const std::size_t left = model.partition().tiles.size(); left < partition.tiles.size())
    text += fmt::format(", joined into {}", left);
  print_line("partition", text);
  std::vector<std::string> lines;
  for (const Tile& tile : std::span(partition.tiles).first(std::min(partition.tiles.size(), most_lines))) {
    const Box& cells = tile.cells;
    lines.push_back(fmt::format(
        "{}x{} at i={}, j={}, {:.0f}% wet, on rank {}", cells.x.size(), cells.y.size(), cells.x.begin, cells.y.begin,
        100.0 * static_cast<double>(tile.wet_cells) / static_cast<double>(cells.size()), tile.rank));
  }
  print_list("tiles", lines, partition.tiles.size());
}

std::string describe_device(int rank) {
  const RuntimeInfo& info = runtime_info();
  const std::string share = info.gpu >= 0 ? fmt::format("GPU {}", info.gpu)
                                          : fmt::format("{} thread{}", info.threads, info.threads == 1 ? "" : "s");
  return fmt::format("rank {}: {} on {}, {}, {}", rank, info.device, info.host, info.backend, share);
}

void print_warnings(const Run& run, const Request& request) {
  const Plan& plan = run.plan;
  if (run.step_may_be_unstable()) {
    print_line("warning",
               fmt::format("the step may be unstable: {} is safe on this grid", format_duration(plan.step.stable)));
  }
  const bool asks_for_output = plan.settings.departs("streams") || read_schedule(plan.settings, "checkpoints");
  if (asks_for_output && request.command == Command::run && request.files.output.empty()) {
    print_line("warning", "the settings' streams and checkpoints are written only with --output");
  }
}

}  // namespace

void print_summary(const Run& run, const Request& request) {
  const std::vector<std::string> devices = run.world.gather(describe_device(run.world.rank()));
  const std::vector<std::string> input_notes = run.plan.input_notes.lines(run.world);
  if (run.world.rank() != 0) return;
  const Plan& plan = run.plan;
  say("ocean-sim {} ({}): {}, {}\n", version(), revision(), plan.name, plan.settings.text("run.precision"));
  print_line("grid", describe_grid(plan));
  print_line("physics", describe_physics(plan));
  print_closures(plan.settings);
  print_line("time", describe_time(plan, request.command));
  print_line("dates", describe_dates(plan.epoch, run.model.clock()));
  for (const std::string& note : input_notes) print_line("input", note);
  print_tiles(run.model, run.world.size());
  print_list("devices", devices, devices.size());
  print_warnings(run, request);
  say("\n");
}

}  // namespace ocean
