#include <set>
#include <utility>

#include "drivers/checkpoint/checkpoint.hpp"
#include "drivers/checkpoint/checksum.hpp"
#include "drivers/checkpoint/format.hpp"

namespace ocean {

namespace format = checkpoint_format;

namespace {

const std::string bottom_name = "bottom_height";

void define(const std::filesystem::path& path, const OutputState& contents, const CheckpointLabel& label,
            const ModelConfig& config) {
  const auto file = netcdf::File::create(path, netcdf::Format::classic_64bit_data);
  label.write(file);
  for (const auto& [name, value] : contents.numbers) {
    file.add_variable(name, {}).attributes().set("checksum", checksum_of(std::array{value}));
  }
  std::set<std::string> defined;
  const auto add_variable = [&](const std::string& name, const Box& nodes, netcdf::Type type) {
    std::vector<std::string> names;
    for (const netcdf::Dimension& dimension : format::dimensions_of(nodes)) {
      if (defined.insert(dimension.name).second) file.add_dimension(dimension);
      names.push_back(dimension.name);
    }
    static_cast<void>(file.add_variable(name, names, type));
  };
  for (const SavedField& field : contents.fields) {
    add_variable(field.name, field.pieces.whole,
                 field.precision == Precision::f32 ? netcdf::Type::f32 : netcdf::Type::f64);
    static_cast<void>(file.add_variable(format::checksum_name(field.name), {}));
  }
  if (config.bottom_height) add_variable(bottom_name, {{0, config.grid.nx}, {0, config.grid.ny}}, netcdf::Type::f64);
  file.end_definitions();
  file.close();
}

}  // namespace

void write_checkpoint(const std::filesystem::path& path, Model& model, const OutputState& output,
                      const CheckpointLabel& label, Storage& storage, std::function<void()> published) {
  const Clock& clock = model.clock();
  const ModelConfig& config = model.config();
  OutputState contents{format::fields_of(model, storage.world()), output.numbers};
  contents.fields.insert(contents.fields.end(), output.fields.begin(), output.fields.end());
  contents.numbers.insert({{"clock.step", clock.step}, {"clock.time", clock.time}, {"clock.last_dt", clock.last_dt}});
  contents.numbers[format::label_checksum] = label.checksum();
  for (const auto& number : format::grid_numbers(model, storage.world())) contents.numbers.insert(number);

  const std::filesystem::path unfinished = unfinished_name(path);
  const OutputFile file = storage.open(unfinished, [&] { define(unfinished, contents, label, config); });
  for (const auto& [name, value] : contents.numbers) storage.write_from_root({file, name}, {value});
  for (const SavedField& field : contents.fields) {
    Checksum sum;
    const auto read_and_sum = [&](std::size_t piece, const Box& part, std::span<double> values) {
      field.read(piece, part, values);
      sum.add(field.pieces.whole, part, values, field.land);
    };
    storage.write({file, field.name}, field.pieces, read_and_sum, field.land);
    sum.sum_over_ranks(storage.world());
    storage.write_from_root({file, format::checksum_name(field.name)}, {sum.value()});
  }
  if (config.bottom_height) {
    storage.write_computed({file, bottom_name}, {{0, config.grid.nx}, {0, config.grid.ny}},
                           [&](const Box& box, std::span<double> heights) {
                             config.bottom_height->sample(0, config.grid, ccc, box, heights);
                           });
  }
  storage.sync(file);
  storage.when_written([unfinished, path, published = std::move(published)] {
    publish(unfinished, path);
    published();
  });
}

}  // namespace ocean
