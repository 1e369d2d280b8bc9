#pragma once

// The order of kernels on the device. On a CPU each has run when its launch returns, and all this does nothing.

#include <cstddef>
#include <functional>
#include <vector>

namespace ocean {

/// Runs `work`, and holds back the kernels that it launches until it ends or something needs their results. On a GPU,
/// a series of launches that has been seen before then goes out as one CUDA graph.
void with_batched_launches(const std::function<void()>& work);

/// Sends the launches that are held back. Whatever uses the device's stream other than by a loop calls it first.
void flush_launches();

/// Lets kernels run at the same time. Those of one branch run in order, after all that were launched before the
/// Branches was made, and before all that are launched after its end. No branch may write what another touches.
class Branches {
 public:
  Branches();
  ~Branches();
  Branches(const Branches&) = delete;
  Branches& operator=(const Branches&) = delete;

  /// Adds the kernels that `work` launches to the branch with this number.
  template <class Work>
  void on(std::size_t branch, const Work& work) {
    enter(branch);
    work();
    leave(branch);
  }

  /// The same, on a branch of their own.
  template <class Work>
  void add(const Work& work) {
    on(ends_.size(), work);
  }

 private:
  void enter(std::size_t branch);
  void leave(std::size_t branch);

  std::vector<std::size_t> start_;              ///< the launches that every branch waits for, by their numbers
  std::vector<std::vector<std::size_t>> ends_;  ///< those that each branch's next launch must wait for
};

}  // namespace ocean
