#include "drivers/output/storage/work_queue.hpp"

#include <utility>

namespace ocean {
namespace {

/// So that small jobs cannot pile up without end.
constexpr std::size_t bytes_per_job = 4096;

}  // namespace

WorkQueue::WorkQueue(std::size_t most_bytes) : most_bytes_(most_bytes), thread_([this] { serve(); }) {}

WorkQueue::~WorkQueue() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void WorkQueue::push(std::size_t bytes, std::function<void()> work) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return bytes_ <= most_bytes_; });
  jobs_.push_back({bytes + bytes_per_job, std::move(work)});
  bytes_ += jobs_.back().bytes;
  changed_.notify_all();
}

void WorkQueue::wait_until_idle() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return jobs_.empty(); });
}

void WorkQueue::rethrow_failure() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

void WorkQueue::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    std::exception_ptr failure = failure_;
    std::function<void()> work = std::move(jobs_.front().work);
    lock.unlock();
    try {
      if (!failure) work();
    } catch (...) {
      failure = std::current_exception();
    }
    work = nullptr;
    lock.lock();
    failure_ = failure;
    bytes_ -= jobs_.front().bytes;
    jobs_.pop_front();
    changed_.notify_all();
  }
}

}  // namespace ocean
