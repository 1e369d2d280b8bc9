#include "core/parallel/shared_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <mpi.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/parallel/count.hpp"

namespace ocean {

SharedFile::SharedFile(std::filesystem::path path, Access access, const Communicator& world)
    : path_(std::move(path)), access_(access), world_(world) {
  // Open MPI has two implementations. Its own, in 4.1, reports success for a write that failed, so ROMIO is preferred.
  setenv("OMPI_MCA_io_ompio_priority", "1", 0);
  // ROMIO takes what comes before a colon for the kind of file system, so such a file goes by another name.
  std::string name = absolute(path_);
  const int alias = name.find(':') != std::string::npos ? open(name.c_str(), O_PATH | O_CLOEXEC) : -1;
  if (alias >= 0) name = fmt::format("/proc/self/fd/{}", alias);

  MPI_File file = MPI_FILE_NULL;
  const int status = MPI_File_open(MPI_Comm_f2c(world.handle()), name.c_str(),
                                   access == Access::read ? MPI_MODE_RDONLY : MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  if (alias >= 0) close(alias);
  check(status);
  handle_ = MPI_File_c2f(file);
}

SharedFile::~SharedFile() {
  if (std::uncaught_exceptions() > 0) return;  // the other ranks may never come
  MPI_File file = MPI_File_f2c(handle_);
  MPI_File_close(&file);
}

void SharedFile::read(std::span<const Range> runs, std::span<std::byte> bytes) const {
  select(runs);
  check(MPI_File_read_at_all(MPI_File_f2c(handle_), 0, bytes.data(), mpi_count(bytes.size()), MPI_BYTE,
                             MPI_STATUS_IGNORE));
}

void SharedFile::write(std::span<const Range> runs, std::span<const std::byte> bytes) const {
  select(runs);
  check(MPI_File_write_at_all(MPI_File_f2c(handle_), 0, bytes.data(), mpi_count(bytes.size()), MPI_BYTE,
                              MPI_STATUS_IGNORE));
}

void SharedFile::sync() const { check(MPI_File_sync(MPI_File_f2c(handle_))); }

void SharedFile::select(std::span<const Range> runs) const {
  const Count first = runs.empty() ? 0 : runs.front().begin;
  std::vector<int> lengths;
  std::vector<MPI_Aint> offsets;
  for (const Range run : runs) {
    lengths.push_back(mpi_count(static_cast<std::size_t>(run.size())));
    offsets.push_back(run.begin - first);
  }
  MPI_Datatype view = MPI_BYTE;
  if (!runs.empty()) {
    MPI_Type_create_hindexed(mpi_count(runs.size()), lengths.data(), offsets.data(), MPI_BYTE, &view);
    MPI_Type_commit(&view);
  }
  const int status = MPI_File_set_view(MPI_File_f2c(handle_), first, MPI_BYTE, view, "native", MPI_INFO_NULL);
  if (!runs.empty()) MPI_Type_free(&view);
  check(status);
}

void SharedFile::check(int status) const {
  world_.agree([&] {
    if (status == MPI_SUCCESS) return;
    std::array<char, MPI_MAX_ERROR_STRING> reason{};
    int length = 0;
    MPI_Error_string(status, reason.data(), &length);
    const std::string message =
        fmt::format(R"({}: cannot {} it from all ranks: {}. If they share no file system, set run.writers = "one".)",
                    path_.string(), access_ == Access::read ? "read" : "write", reason.data());
    if (access_ == Access::read) throw InputError(message);
    throw RunError(message);
  });
}

}  // namespace ocean
