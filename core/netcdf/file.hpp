#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/box.hpp"

/// Handles on NetCDF files. A failure names the file and the variable. It is an InputError in a file opened for
/// reading, and a RunError in one being written. Any thread may call them.
namespace ocean::netcdf {

enum class Format { classic_64bit_offset, classic_64bit_data, netcdf4 };
enum class Type { f64, f32, i32 };

struct Dimension {
  std::string name;
  Count size = 0;

  bool operator==(const Dimension&) const = default;
};

/// The size that makes a new dimension grow with its records.
inline constexpr Count unlimited = 0;

/// Such as "4.9.0".
std::string library_version();

class Handle;

/// The attributes of a variable or of a whole file. Like a Variable, it keeps its file open.
class Attributes {
 public:
  Attributes(std::shared_ptr<Handle> file, int group, int id, std::string owner);

  /// Empty if the attribute is missing or is not text.
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  /// Empty if the attribute is missing or is text.
  [[nodiscard]] std::vector<double> numbers(const std::string& name) const;

  void set(const std::string& name, const std::string& value) const;
  void set(const std::string& name, double value, Type type = Type::f64) const;

 private:
  std::shared_ptr<Handle> file_;
  int group_;
  int id_;
  std::string owner_;
};

class Variable {
 public:
  Variable(std::shared_ptr<Handle> file, int group, int id);

  /// With its groups, if it is in any: "ocean/temp".
  [[nodiscard]] const std::string& name() const { return name_; }
  /// "file.nc: name", to start a message with.
  [[nodiscard]] std::string where() const;
  [[nodiscard]] std::vector<Dimension> dimensions() const;
  [[nodiscard]] bool is_numeric() const;
  [[nodiscard]] Attributes attributes() const { return {file_, group_, id_, name_}; }
  /// The variables that it can refer to by name: those of its own group, then of the groups around that.
  [[nodiscard]] std::vector<Variable> neighbours() const;
  [[nodiscard]] std::optional<Variable> neighbour(const std::string& name) const;
  /// The size of its compressed chunks along each dimension; empty if it has none. Threads that each read one whole
  /// chunk inflate them side by side.
  [[nodiscard]] std::vector<Count> deflated_chunk() const;

  /// One range for each dimension. Values are as stored: neither unpacked nor masked.
  void read(const std::vector<Range>& ranges, std::span<double> values) const;
  /// The same after CF's `scale_factor` and `add_offset`, with NaN for what is missing, invalid or never written.
  void read_unpacked(const std::vector<Range>& ranges, std::span<double> values) const;
  [[nodiscard]] std::vector<double> read_all() const;
  /// For reading in parts that sweep along these dimensions: keeps the chunks that so many sweeps meet, up to 1 GiB,
  /// so that each is decompressed once. It has no effect while the same file is open a second time.
  void keep_chunks_along(const std::vector<std::size_t>& swept, int sweeps = 2) const;
  void write(const std::vector<Range>& ranges, std::span<const double> values) const;

 private:
  /// An `nc_type`.
  [[nodiscard]] int type() const;
  /// False, with nothing read, unless the ranges are one whole compressed chunk.
  bool read_deflated(const std::vector<Range>& ranges, std::span<double> values) const;

  std::shared_ptr<Handle> file_;
  int group_;
  int id_;
  std::string name_;
};

/// Copies share one open file, which closes with the last of them and of its variables.
class File {
 public:
  /// For reading. Refuses a file that is missing or cut short.
  static File open(const std::filesystem::path& path);
  /// The same, but a file that is still open from an earlier call, and unchanged, is not opened again.
  static File open_shared(const std::filesystem::path& path);
  /// For writing more to a file that exists.
  static File append(const std::filesystem::path& path);
  /// Replaces any file of that name. Variables are not filled in advance.
  static File create(const std::filesystem::path& path, Format format);

  [[nodiscard]] const std::filesystem::path& path() const;
  [[nodiscard]] Attributes attributes() const;
  /// Those in groups come last.
  [[nodiscard]] std::vector<Variable> variables() const;
  /// A name without groups also finds a variable in a group, if there is just one such.
  [[nodiscard]] std::optional<Variable> find(const std::string& name) const;
  /// As `find`, but a missing variable is an error.
  [[nodiscard]] Variable variable(const std::string& name) const;

  void add_dimension(const Dimension& dimension) const;
  [[nodiscard]] Variable add_variable(const std::string& name, const std::vector<std::string>& dimensions,
                                      Type type = Type::f64) const;
  /// Allows definitions again, in a file that has had `end_definitions` or is opened by `append`.
  void redefine() const;
  /// Comes between the last definition and the first `write`.
  void end_definitions() const;
  void sync() const;
  /// Reports the failure, such as a full disk, that a destructor would have to swallow.
  void close() const;

 private:
  explicit File(std::shared_ptr<Handle> handle) : handle_(std::move(handle)) {}

  std::shared_ptr<Handle> handle_;
};

}  // namespace ocean::netcdf
