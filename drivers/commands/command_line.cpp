#include "drivers/commands/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/version.hpp"
#include "drivers/settings/notation.hpp"
#include "drivers/settings/read.hpp"

namespace ocean {
namespace {

/// An unset shell variable must not mean that nothing is saved, or that a run starts afresh.
std::string refuse_empty(const std::string& text) { return text.empty() ? "the name is empty" : ""; }

/// An option that is short for --set KEY=VALUE.
void add_shorthand(CLI::App& app, Request& request, const std::string& option, const std::string& key,
                   const std::string& form, const std::string& help) {
  const auto assign = [&request, option, key](const std::string& value) {
    request.assignments.push_back({option, key + "=" + value});
  };
  app.add_option_function<std::string>(option, assign, help)->type_name(form)->take_last();
}

void add_output_options(CLI::App& app, Request& request) {
  const auto set_wall_time = [&request](const std::string& text) {
    request.wall_time = parse_duration(text);
    if (request.wall_time.value_or(0) > 0) return;
    throw InputError(fmt::format("--wall-time is '{}', but must be a duration such as 11h30min.", text));
  };
  app.add_option("--save", request.files.save, "Write the final state")->check(refuse_empty)->type_name("FILE.nc");
  auto* output = app.add_option("--output", request.files.output, "Write scheduled output and checkpoints")
                     ->check(refuse_empty)
                     ->type_name("DIR");
  app.add_option("--restart", request.files.restart,
                 "Go on from a checkpoint, or from the latest in --output if there is one")
      ->check(refuse_empty)
      ->type_name("FILE|latest");
  app.add_option_function<std::string>("--wall-time", set_wall_time, "Stop at a checkpoint after this long")
      ->type_name("11h30min")
      ->needs(output);
}

void add_case_options(CLI::App& app, Request& request, Command command) {
  const auto assign = [&request](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) request.assignments.push_back({"--set", text});
  };
  app.add_option("case", request.case_name, "A built-in case or a settings file")
      ->check(refuse_empty)
      ->type_name("CASE|FILE.toml");
  app.add_option_function<std::vector<std::string>>("--set", assign, "Any setting; repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  add_shorthand(app, request, "--size", "grid.size", "NXxNYxNZ", "Cells along longitude, latitude and depth");
  add_shorthand(app, request, "--partition", "run.partition", "PXxPY|auto", "Tiles, which are dealt to the ranks");
  add_shorthand(app, request, "--precision", "run.precision", "f64|f32", "Precision of the fields");
  add_shorthand(app, request, "--dt", "time.step", "60|20min", "Time step; by default, one that is stable");
  if (command == Command::bench) {
    add_shorthand(app, request, "--steps", "bench.steps", "N", "Steps in each loop (256)");
  } else {
    add_shorthand(app, request, "--steps", "time.steps", "N", "Stop after this step of the simulation");
    add_shorthand(app, request, "--duration", "time.duration", "30d", "Or stop at this model time");
  }
  app.add_option("--input", request.inputs,
                 "The state, bathymetry and forcing that it holds, and its grid; one or more")
      ->check(refuse_empty)
      ->type_name("FILE.nc");
  if (command == Command::config) return;

  if (command == Command::run) add_output_options(app, request);
  app.add_option("--report", request.files.report, "Write timings and the state's hash")
      ->check(refuse_empty)
      ->type_name("FILE.json");
  app.add_flag("--overwrite", request.files.overwrite, "Replace files that exist");
}

void add_commands(CLI::App& app, Request& request) {
  const auto add_command = [&](Command command, const std::string& name, const std::string& help) {
    return app.add_subcommand(name, help)->callback([&request, command] { request.command = command; });
  };
  add_case_options(*add_command(Command::run, "run", "Run a case: the same as no command"), request, Command::run);
  add_case_options(*add_command(Command::bench, "bench", "Time the first step, then two loops"), request,
                   Command::bench);

  CLI::App* config = add_command(Command::config, "config", "Print a case's settings, or list the cases");
  add_case_options(*config, request, Command::config);
  config->add_flag("--reference", request.reference, "Describe every setting, in Markdown");

  CLI::App* doctor = add_command(Command::doctor, "doctor", "Say whether this build fits this node, and if not, why");
  doctor->add_flag("--json", request.json, "Answer in JSON");

  CLI::App* compare = add_command(Command::compare, "compare", "Show each field's largest difference, and where");
  compare->add_option("files", request.compared, "Two NetCDF files")->type_name("FILE.nc")->required();
  compare
      ->add_option("--tolerance", request.tolerance,
                   "Exit with 1 above this share of the field's largest value in the second")
      ->capture_default_str();
}

/// A first word that is no command is taken for a case.
void refuse_misspelt_command(const CLI::App& app, const std::string& first_word) {
  if (!app.get_subcommands().empty() || !is_identifier(first_word) || std::ifstream(first_word)) return;
  std::vector<std::string> commands{"--help", "--version"};
  for (const CLI::App* command : app.get_subcommands({})) commands.push_back(command->get_name());
  const std::string advice = suggestion(first_word, commands);
  if (!advice.empty()) throw InputError(fmt::format("'{}' is neither a command nor a case.{}", first_word, advice));
}

void refuse_extras(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining();
  if (extras.empty()) return;
  const std::string word = split(extras.front(), '=').front();
  if (!word.starts_with('-'))
    throw InputError(
        fmt::format("'{}' is one argument too many. A value with spaces needs quotes. See --help.", extras.front()));
  std::vector<std::string> options;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) options.push_back("--" + name);
  }
  throw InputError(fmt::format("{} is not an option of {}.{}", word, app.get_name(), suggestion(word, options)));
}

/// A built-in case's name, or a settings file: not NetCDF by its ending or first bytes, and no pattern.
bool could_be_a_case(const std::string& word) {
  std::string start(4, '\0');
  std::ifstream(word).read(start.data(), std::ssize(start));
  const bool is_netcdf = word.ends_with(".nc") || start.starts_with("CDF") || start.ends_with("HDF");
  return !is_netcdf && word.find_first_of("*?[") == std::string::npos;
}

/// --input takes all the words that follow it, as when the shell expands *.nc. The case may be among them.
void take_case_from_inputs(Request& request) {
  if (!request.case_name.empty() || request.inputs.size() < 2) return;
  const auto found = std::find_if(request.inputs.begin() + 1, request.inputs.end(), could_be_a_case);
  if (found == request.inputs.end()) return;
  request.case_name = *found;
  request.inputs.erase(found);
}

void check_usage(const CLI::App& app, const Request& request) {
  refuse_misspelt_command(app, request.case_name);
  refuse_extras(app);
  for (const CLI::App* command : app.get_subcommands()) {
    refuse_extras(*command);
    if (!app.parse_order().empty())
      throw InputError(fmt::format("the command {} must come first.", command->get_name()));
  }
  if (request.command == Command::compare && request.compared.size() != 2)
    throw InputError(fmt::format("compare needs two NetCDF files, but is given {}.", request.compared.size()));
  if (!(request.tolerance >= 0)) throw InputError("--tolerance must be a number of at least 0.");
}

}  // namespace

std::optional<Request> parse_command_line(int argc, const char* const* argv) {
  Request request;
  CLI::App app("A hydrostatic ocean model. With no command it runs a case, by default `simple`.", "ocean-sim");
  app.footer("Exit status: 0 done, 1 the run failed, 2 bad usage or input, 3 stopped early at a checkpoint.");
  app.set_version_flag("--version", fmt::format("ocean-sim {} ({})", version(), revision()));
  app.allow_extras()->require_subcommand(0, 1);
  add_case_options(app, request, Command::run);
  add_commands(app, request);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answer) {
    app.exit(answer);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}. See --help.", error.what()));
  }
  take_case_from_inputs(request);
  check_usage(app, request);
  return request;
}

Case read_case(const Request& request) {
  const std::string name = request.case_name.empty() ? "simple" : request.case_name;
  Case asked{.name = std::filesystem::path(name).stem(), .settings = read_settings(name)};
  for (const auto& [option, text] : request.assignments) read_assignment(asked.settings, text, option);
  asked.inputs = adopt_inputs(request.inputs, asked.settings);
  return asked;
}

}  // namespace ocean
