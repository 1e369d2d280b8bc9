#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace ocean {

/// The ranks of a run. Without a launcher it is one rank, and MPI is never started. Calls are collective unless they
/// say otherwise, and are made on the main thread.
class Communicator {
 public:
  /// Every rank of the `MpiSession`, or this process alone if there is none.
  Communicator();
  static Communicator alone();
  /// The ranks of this communicator that run on this node.
  [[nodiscard]] Communicator node() const;

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }
  /// For `MPI_Comm_f2c`, when there are several ranks.
  [[nodiscard]] int handle() const { return handle_; }

  void barrier() const;

  /// Each element becomes its sum (wrapping round), largest or smallest value over the ranks.
  void sum(std::span<std::uint64_t> values) const;
  void max(std::span<double> values) const;
  void min(std::span<std::int64_t> values) const;

  /// Every rank gets the root's.
  void broadcast(std::span<double> values, int root = 0) const;
  [[nodiscard]] std::string broadcast(std::string text, int root = 0) const;

  /// Every rank's, in order of rank, on every rank. All must give equally many values.
  [[nodiscard]] std::vector<double> gather(std::span<const double> values) const;
  [[nodiscard]] std::vector<std::string> gather(const std::string& text) const;

  /// Sends each rank its list, and returns the list that each rank has for this one.
  [[nodiscard]] std::vector<std::vector<double>> exchange(const std::vector<std::vector<double>>& lists) const;

  /// Between two different ranks, in order. `send` waits for its `receive`, so none pile up at a writer.
  void send(std::span<const double> values, int to) const;
  void receive(std::span<double> values, int from) const;

  /// Runs `work`, which must not communicate. If it throws InputError or RunError on any rank, every rank throws the
  /// error of the lowest such rank.
  void agree(const std::function<void()>& work) const;
  /// The same for work that rank 0 does alone.
  void on_root(const std::function<void()>& work) const;

 private:
  friend class MpiSession;
  Communicator(int handle, int rank, int size) : handle_(handle), rank_(rank), size_(size) {}
  static Communicator from_handle(int handle);

  int handle_ = 0;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace ocean
