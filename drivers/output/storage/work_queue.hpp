#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace ocean {

/// Runs jobs in order on a thread of its own. After one has thrown, the rest are dropped.
class WorkQueue {
 public:
  explicit WorkQueue(std::size_t most_bytes);
  WorkQueue(const WorkQueue&) = delete;
  WorkQueue& operator=(const WorkQueue&) = delete;
  /// Finishes the jobs.
  ~WorkQueue();

  /// Waits while the jobs in the queue hold more than `most_bytes`.
  void push(std::size_t bytes, std::function<void()> work);
  void wait_until_idle();
  void rethrow_failure();

 private:
  struct Job {
    std::size_t bytes = 0;
    std::function<void()> work;
  };

  void serve();

  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::deque<Job> jobs_;  ///< the first may be running
  std::exception_ptr failure_;
  bool closing_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::thread thread_;
};

}  // namespace ocean
