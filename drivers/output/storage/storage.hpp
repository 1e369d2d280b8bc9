#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/parallel/shared_file.hpp"
#include "drivers/output/storage/classic_file.hpp"
#include "drivers/output/storage/pieces.hpp"
#include "drivers/output/storage/work_queue.hpp"

namespace ocean {

/// Rank 0 writes everything, or all ranks write together. The files are the same. `automatic` is `each` unless some
/// rank cannot see the file, or sees it through NFS, whose clients do not see each other's writes in time.
enum class Writers { automatic, one, each };

/// Collective. Whether the ranks read or write a file that exists by collective MPI-IO.
bool uses_mpi_io(Writers writers, const std::filesystem::path& path, const Communicator& world);

/// A file that is open for writing. All ranks must drop it together.
struct OutputFile {
  std::shared_ptr<const ClassicFile> on_root;  ///< null on the other ranks
  std::unique_ptr<const SharedFile> shared;    ///< null if rank 0 writes everything
};

/// One variable of a file, in one record if it has any.
struct Destination {
  const OutputFile& file;
  std::string variable;
  Count record = 0;
};

/// Fills the values of a box, on whichever rank is asked.
using BoxReader = std::function<void(const Box& box, std::span<double> values)>;

/// Carries values to files. What rank 0 writes alone goes through a thread of its own, while the model goes on. Calls
/// are collective unless they say otherwise.
class Storage {
 public:
  Storage(Writers writers, const Communicator& world);

  [[nodiscard]] const Communicator& world() const { return world_; }

  /// Runs `prepare` on rank 0, and then opens the file.
  [[nodiscard]] OutputFile open(const std::filesystem::path& path, const std::function<void()>& prepare) const;

  /// Returns once the values have been read.
  void write(const Destination& to, const Pieces& pieces, const PieceReader& read, double background);
  /// For values that follow from the grid or the input: each rank computes a band.
  void write_computed(const Destination& to, const Box& whole, const BoxReader& compute);
  /// Not collective, and does nothing on ranks other than 0: a run of a variable's values, from its `first`.
  void write_from_root(const Destination& to, std::vector<double> values, Count first = 0);

  /// Has the storage hold all that was written to a file, before anything that comes later is done.
  void sync(const OutputFile& file);
  /// Not collective. Has rank 0 run `finish` once all that came before is written, and never if it could not be.
  void when_written(std::function<void()> finish);

  /// Does not wait. Throws RunError on every rank if a write has failed.
  void poll();
  /// The same, after waiting for everything.
  void flush();

 private:
  void write_together(const Destination& to, const Pieces& pieces, const PieceReader& read, double background) const;

  Writers writers_;
  Communicator world_;
  WorkQueue queue_;
};

}  // namespace ocean
