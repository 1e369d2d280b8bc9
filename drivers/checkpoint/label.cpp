#include "drivers/checkpoint/label.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "drivers/checkpoint/checksum.hpp"
#include "drivers/checkpoint/format.hpp"

namespace ocean {

namespace format = checkpoint_format;

namespace {

/// Each text of a label, with the name of its attribute.
template <class Label>
auto texts_of(Label& label) {
  return std::array{std::pair{"run_id", &label.history.run_id},   std::pair{"changes", &label.history.changes},
                    std::pair{"settings", &label.setup.settings}, std::pair{"inputs", &label.setup.inputs},
                    std::pair{"revision", &label.setup.revision}, std::pair{"calendar", &label.calendar},
                    std::pair{"start_date", &label.start_date}};
}

}  // namespace

CheckpointLabel CheckpointLabel::read(const netcdf::File& file) {
  const netcdf::Attributes attributes = file.attributes();
  const std::vector<double> version = attributes.numbers(format::version_attribute);
  if (version.empty()) {
    throw InputError(
        fmt::format("{} is not a checkpoint. To start from a saved state, use --input.", file.path().string()));
  }
  if (version[0] != format::version) {
    throw InputError(fmt::format("{} is a checkpoint of version {}, but this release reads up to version {}.",
                                 file.path().string(), version[0], format::version));
  }
  CheckpointLabel label{.is_scheduled = attributes.numbers("scheduled") == std::vector{1.0},
                        .is_doubtful = attributes.numbers("doubtful") == std::vector{1.0}};
  for (const auto& [name, text] : texts_of(label)) *text = attributes.text(name).value_or("");
  return label;
}

void CheckpointLabel::write(const netcdf::File& file) const {
  const netcdf::Attributes attributes = file.attributes();
  attributes.set(format::version_attribute, format::version, netcdf::Type::i32);
  for (const auto& [name, text] : texts_of(*this)) attributes.set(name, *text);
  attributes.set("scheduled", is_scheduled ? 1 : 0, netcdf::Type::i32);
  attributes.set("doubtful", is_doubtful ? 1 : 0, netcdf::Type::i32);
}

void CheckpointLabel::broadcast(const Communicator& world) {
  for (const auto& [name, text] : texts_of(*this)) *text = world.broadcast(*text);
}

double CheckpointLabel::checksum() const {
  std::vector<unsigned char> bytes;  // `char` is signed on some processors only
  for (const auto& [name, text] : texts_of(*this)) bytes.insert(bytes.end(), text->begin(), text->end());
  return checksum_of(bytes);
}

}  // namespace ocean
