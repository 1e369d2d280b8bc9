#include "drivers/model/registry/registry.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace ocean {

void Registry::add(FieldEntry field) {
  const auto [place, is_new] = places_.try_emplace(field.info.name, fields_.size());
  if (is_new) {
    fields_.push_back(std::move(field));
  } else {
    fields_[place->second].halo = std::max(fields_[place->second].halo, field.halo);
  }
}

void Registry::add_3d(const std::string& name, Location at, Halo halo, const std::string& borrows) {
  add({.info = {name, at, true, FieldRole::work}, .halo = halo, .borrows = borrows});
}

void Registry::add_2d(const std::string& name, Location at, Halo halo) {
  add({.info = {name, at, false, FieldRole::work}, .halo = halo});
}

void Registry::add_input(InputEntry input) {
  if (input.source) inputs_.push_back(std::move(input));
}

const FieldEntry& Registry::field(const std::string& name) const {
  const auto place = places_.find(name);
  if (place == places_.end()) throw InputError("the model has no field named '" + name + "'");
  return fields_[place->second];
}

std::vector<FieldInfo> Registry::visible_fields() const {
  std::vector<FieldInfo> visible;
  for (const FieldEntry& field : fields_) {
    if (field.info.role != FieldRole::work) visible.push_back(field.info);
  }
  return visible;
}

std::string history_of(const ModelConfig& config, const std::string& field) {
  return field + (config.stepper == Stepper::ab2 ? ".tendency" : ".start");
}

std::string condition_of(const std::string& field, Side side) {
  constexpr std::array<const char*, side_count> sides{".west", ".east", ".south", ".north", ".bottom", ".top"};
  return field + sides.at(static_cast<std::size_t>(side));
}

}  // namespace ocean
