#include "drivers/setup/fields.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "drivers/setup/physics.hpp"

namespace ocean {
namespace {

using Kind = BoundaryCondition::Kind;

/// The units of a field, and of its flux as state files spell them.
struct FieldUnits {
  std::string value;
  std::string flux;
};

class FieldReader {
 public:
  FieldReader(const Settings& settings, Sources& sources, const Grid& grid, const std::string& name)
      : settings_(settings), sources_(sources), grid_(grid), name_(name), table_("fields." + name) {
    static const std::map<std::string, FieldUnits> known{
        {"u", {"m s-1", "m2 s-2"}},       {"v", {"m s-1", "m2 s-2"}},  {"eta", {"m", ""}},
        {"b", {"m s-2", "m2 s-3"}},       {"e", {"m2 s-2", "m3 s-3"}}, {"T", {"degC", "K m s-1"}},
        {"S", {"g kg-1", "g kg-1 m s-1"}}};
    if (known.contains(name) && std::ranges::count(settings.names("tracers.passive"), name) == 0) {
      units_ = known.at(name);
    }
  }

  FieldConfig read() {
    Quantity initial = quantity(table_ + ".initial", units_.value);
    initial.may_vary_in_time = false;
    FieldConfig field{.initial = sources_.make(initial),
                      .forcing = sources_.make(quantity(table_ + ".forcing", per("s")))};
    for (std::size_t side = 0; side < side_count; ++side) field.boundaries.at(side) = boundary(static_cast<Side>(side));
    for (const std::string& name : settings_.names_under(table_ + ".relaxation")) {
      field.relaxations.push_back(relaxation(table_ + ".relaxation." + name));
    }
    if (settings_.given(table_ + ".restoring")) field.restoring = restoring(field);
    return field;
  }

 private:
  [[nodiscard]] Quantity quantity(const std::string& key, const std::string& units) const {
    return {.key = key, .units = units, .at = {name_ == "u", name_ == "v"}, .has_levels = name_ != "eta"};
  }

  [[nodiscard]] std::string per(const std::string& unit) const {
    if (units_.value.empty()) return "";
    return fmt::format("{} {}-1", name_ == "T" ? "K" : units_.value, unit);
  }

  /// Why the field can have no condition on this side, or null if it can.
  [[nodiscard]] const char* obstacle(Side side) const {
    const bool across_x = side == Side::west || side == Side::east;
    const bool across_y = side == Side::south || side == Side::north;
    if (name_ == "eta") return "eta has no boundary conditions";
    if (across_x && grid_.periodic_x) return "the grid is periodic there";
    if (side == Side::north && grid_.tripolar) return "the tripolar grid is folded there";
    if ((across_x && name_ == "u") || (across_y && name_ == "v")) return "nothing flows through a wall";
    return nullptr;
  }

  BoundaryCondition boundary(Side side) {
    const std::string table = table_ + "." + side_names.at(static_cast<std::size_t>(side));
    if (const char* reason = obstacle(side)) {
      if (settings_.given(table)) throw settings_.error(table, "cannot be set: {}.", reason);
      return {};
    }
    const bool is_wall = side != Side::bottom && side != Side::top;
    for (const auto& [kind, name, units] : {std::tuple{Kind::flux, ".flux", units_.flux},
                                            {Kind::value, ".value", units_.value},
                                            {Kind::gradient, ".gradient", per("m")}}) {
      Quantity wanted = quantity(table + name, units);
      wanted.has_levels = is_wall;
      if (side == Side::top && kind == Kind::flux) wanted.positive = "up";
      if (!is_wall && kind == Kind::flux) wanted.flux = Quantity::Flux::other;
      if (SharedSource source = sources_.make(wanted)) return {kind, source};
    }
    if (is_wall && (name_ == "u" || name_ == "v") && settings_.is("boundaries.walls", "no_slip")) {
      return {Kind::value, std::make_shared<ConstantSource>(0)};
    }
    return {};
  }

  Restoring restoring(const FieldConfig& field) {
    const std::string table = table_ + ".restoring";
    if (name_ == "u" || name_ == "v" || name_ == "eta") throw settings_.error(table, "is only for tracers.");
    const double velocity = settings_.number(table + ".velocity");
    if (velocity == 0 || settings_.is(table + ".target", "none")) return {};
    if (top_condition(field).kind != Kind::flux) {
      throw settings_.error(table, "cannot be given with a value or gradient at the top.");
    }
    const SharedSource target = sources_.make(quantity(table + ".target", units_.value));
    if (!target) throw settings_.error(table, "needs a target.");
    return {velocity, target};
  }

  Relaxation relaxation(const std::string& table) {
    if (name_ == "eta") throw settings_.error(table, "cannot be set: eta is not relaxed.");
    const auto timescale = settings_.find_number(table + ".timescale");
    Relaxation relaxation{.rate = timescale ? 1 / *timescale : settings_.number(table + ".rate"),
                          .mask = sources_.make(quantity(table + ".mask", "1")),
                          .target = sources_.make(quantity(table + ".target", units_.value))};
    if (!relaxation.target) throw settings_.error(table, "needs a target.");
    return relaxation;
  }

  const Settings& settings_;
  Sources& sources_;
  const Grid& grid_;
  std::string name_;
  std::string table_;
  FieldUnits units_;
};

}  // namespace

void resolve_fields(const Settings& settings, Sources& sources, ModelConfig& config) {
  const std::vector<std::string> names = field_names(settings);
  for (const std::string& name : settings.names_under("fields")) {
    // A built-in case's settings for a tracer lapse when the user takes that tracer away.
    const bool is_users = settings.provenance("fields." + name).origin > Origin::built_in_case;
    if (std::ranges::count(names, name) > 0 || !is_users) continue;
    throw settings.error("fields." + name,
                         "is not a field of this run, which has {}. New tracers go in tracers.passive.",
                         fmt::join(names, ", "));
  }
  for (const std::string& name : names) config.fields[name] = FieldReader(settings, sources, config.grid, name).read();
}

}  // namespace ocean
