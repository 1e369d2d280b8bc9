#pragma once

#include <string>

#include "core/parallel/communicator.hpp"
#include "core/parallel/library.hpp"

namespace ocean {

/// MPI's lifetime. It starts MPI only under a launcher of several ranks, since that takes a good part of a second, and
/// leaves alone an MPI that the calling program has started.
class MpiSession {
 public:
  MpiSession();
  ~MpiSession();
  MpiSession(const MpiSession&) = delete;
  MpiSession& operator=(const MpiSession&) = delete;

  [[nodiscard]] const Communicator& world() const { return world_; }

  /// For `main`'s catch block, on any one rank or on all. If all ranks come here within a few seconds, rank 0 prints
  /// its message to stderr and each returns `status`. If not, this prints the message and ends every rank with it.
  [[nodiscard]] int fail(const std::string& message, int status) const;

 private:
  bool started_here_ = false;
  Communicator world_;
  Communicator failures_;  ///< a copy of the world, on which no other collective is ever under way
};

bool mpi_is_running();

}  // namespace ocean
