#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "drivers/output/storage/classic_writer.hpp"
#include "drivers/output/storage/pieces.hpp"
#include "drivers/output/storage/work_queue.hpp"

namespace ocean {

/// Rank 0 writes everything, or each rank its own tiles. The files are the same.
enum class Writers { one, each };

/// One variable of a file, in one record if it has any.
struct Destination {
  std::shared_ptr<const ClassicWriter> file;  ///< null on a rank that does not write
  std::string variable;
  Count record = 0;
};

/// Carries values to files while the model goes on. Calls are collective unless they say otherwise.
class Storage {
 public:
  Storage(Writers writers, const Communicator& world);

  [[nodiscard]] const Communicator& world() const { return world_; }

  /// Runs `prepare` on rank 0, and then opens the file on the ranks that write.
  [[nodiscard]] std::shared_ptr<const ClassicWriter> open(const std::filesystem::path& path,
                                                          const std::function<void()>& prepare) const;

  /// Returns once the values have been read.
  void write(const Destination& to, const Pieces& pieces, const PieceReader& read, double background);
  /// Not collective, and does nothing on ranks other than 0: a run of a variable's values, from its `first`.
  void write_from_root(const Destination& to, std::vector<double> values, Count first = 0);

  /// Has rank 0 run `finish` once every rank has written all that came before, and never if one could not.
  void when_written(const std::shared_ptr<const ClassicWriter>& file, std::function<void()> finish);

  /// Does not wait. Throws RunError on every rank if a write has failed.
  void poll();
  /// The same, after waiting for everything.
  void flush();

 private:
  [[nodiscard]] bool all_write() const { return writers_ == Writers::each && world_.size() > 1; }
  void queue_part(const Destination& to, const Box& whole, const Box& part, std::vector<double> values);

  Writers writers_;
  Communicator world_;
  /// When all ranks write: what rank 0 has yet to finish, and how many of those this rank has written its part of.
  std::deque<std::function<void()>> unfinished_;
  std::atomic<std::int64_t> ready_ = 0;
  WorkQueue queue_;
};

}  // namespace ocean
