#include "core/parallel/communicator.hpp"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "core/error.hpp"
#include "core/parallel/count.hpp"
#include "core/parallel/session.hpp"

namespace ocean {
namespace {

constexpr int values_tag = 0;

MPI_Comm native(const Communicator& ranks) { return MPI_Comm_f2c(ranks.handle()); }

template <class T>
void reduce(const Communicator& ranks, std::span<T> values, MPI_Datatype type, MPI_Op operation) {
  if (ranks.size() == 1) return;
  MPI_Allreduce(MPI_IN_PLACE, values.data(), mpi_count(values.size()), type, operation, native(ranks));
}

}  // namespace

Communicator::Communicator() {
  if (mpi_is_running()) *this = from_handle(MPI_Comm_c2f(MPI_COMM_WORLD));
}

Communicator Communicator::alone() { return {0, 0, 1}; }

Communicator Communicator::from_handle(int handle) {
  Communicator ranks(handle, 0, 1);
  MPI_Comm_rank(native(ranks), &ranks.rank_);
  MPI_Comm_size(native(ranks), &ranks.size_);
  return ranks;
}

Communicator Communicator::node() const {
  if (size_ == 1) return alone();
  MPI_Comm shared = MPI_COMM_NULL;  // lives until MPI stops
  MPI_Comm_split_type(native(*this), MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &shared);
  return from_handle(MPI_Comm_c2f(shared));
}

void Communicator::barrier() const {
  if (size_ > 1) MPI_Barrier(native(*this));
}

void Communicator::sum(std::span<std::uint64_t> values) const { reduce(*this, values, MPI_UINT64_T, MPI_SUM); }
void Communicator::max(std::span<double> values) const { reduce(*this, values, MPI_DOUBLE, MPI_MAX); }
void Communicator::min(std::span<std::int64_t> values) const { reduce(*this, values, MPI_INT64_T, MPI_MIN); }

void Communicator::broadcast(std::span<double> values, int root) const {
  if (size_ > 1) MPI_Bcast(values.data(), mpi_count(values.size()), MPI_DOUBLE, root, native(*this));
}

std::string Communicator::broadcast(std::string text, int root) const {
  if (size_ == 1) return text;
  int length = mpi_count(text.size());
  MPI_Bcast(&length, 1, MPI_INT, root, native(*this));
  text.resize(static_cast<std::size_t>(length));
  MPI_Bcast(text.data(), length, MPI_CHAR, root, native(*this));
  return text;
}

std::vector<double> Communicator::gather(std::span<const double> values) const {
  if (size_ == 1) return {values.begin(), values.end()};
  std::vector<double> all(values.size() * static_cast<std::size_t>(size_));
  const int count = mpi_count(values.size());
  MPI_Allgather(values.data(), count, MPI_DOUBLE, all.data(), count, MPI_DOUBLE, native(*this));
  return all;
}

std::vector<std::string> Communicator::gather(const std::string& text) const {
  if (size_ == 1) return {text};
  const int length = mpi_count(text.size());
  std::vector<int> lengths(static_cast<std::size_t>(size_));
  MPI_Allgather(&length, 1, MPI_INT, lengths.data(), 1, MPI_INT, native(*this));
  std::vector<int> starts(lengths.size());
  std::exclusive_scan(lengths.begin(), lengths.end(), starts.begin(), 0);
  std::string joined(static_cast<std::size_t>(starts.back()) + lengths.back(), '\0');
  MPI_Allgatherv(text.data(), length, MPI_CHAR, joined.data(), lengths.data(), starts.data(), MPI_CHAR, native(*this));
  std::vector<std::string> texts;
  texts.reserve(lengths.size());
  for (std::size_t r = 0; r < lengths.size(); ++r) texts.push_back(joined.substr(starts[r], lengths[r]));
  return texts;
}

std::vector<std::vector<double>> Communicator::exchange(const std::vector<std::vector<double>>& lists) const {
  if (size_ == 1) return lists;
  std::vector<double> sent;
  std::vector<int> sent_counts;
  std::vector<int> sent_starts;
  for (const std::vector<double>& list : lists) {
    sent_starts.push_back(mpi_count(sent.size()));
    sent_counts.push_back(mpi_count(list.size()));
    sent.insert(sent.end(), list.begin(), list.end());
  }
  std::vector<int> counts(lists.size());
  MPI_Alltoall(sent_counts.data(), 1, MPI_INT, counts.data(), 1, MPI_INT, native(*this));
  std::vector<double> received(mpi_count(std::accumulate(counts.begin(), counts.end(), std::size_t{0})));
  std::vector<int> starts(counts.size());
  std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), 0);
  MPI_Alltoallv(sent.data(), sent_counts.data(), sent_starts.data(), MPI_DOUBLE, received.data(), counts.data(),
                starts.data(), MPI_DOUBLE, native(*this));
  std::vector<std::vector<double>> from_each;
  from_each.reserve(counts.size());
  for (std::size_t r = 0; r < counts.size(); ++r) {
    from_each.emplace_back(received.begin() + starts[r], received.begin() + starts[r] + counts[r]);
  }
  return from_each;
}

void Communicator::send(std::span<const double> values, int to) const {
  MPI_Ssend(values.data(), mpi_count(values.size()), MPI_DOUBLE, to, values_tag, native(*this));
}

void Communicator::receive(std::span<double> values, int from) const {
  MPI_Recv(values.data(), mpi_count(values.size()), MPI_DOUBLE, from, values_tag, native(*this), MPI_STATUS_IGNORE);
}

void Communicator::agree(const std::function<void()>& work) const {
  if (size_ == 1) return work();
  const std::int64_t nobody = size_;
  std::array lowest_ranks{nobody, nobody};
  auto& [with_input_error, with_run_error] = lowest_ranks;
  std::string message;
  try {
    work();
  } catch (const InputError& error) {
    with_input_error = rank_;
    message = error.what();
  } catch (const RunError& error) {
    with_run_error = rank_;
    message = error.what();
  }
  min(lowest_ranks);
  const std::int64_t first = std::min(with_input_error, with_run_error);
  if (first == nobody) return;
  message = broadcast(message, static_cast<int>(first));
  if (first == with_input_error) throw InputError(message);
  throw RunError(message);
}

void Communicator::on_root(const std::function<void()>& work) const {
  agree([&] {
    if (rank_ == 0) work();
  });
}

}  // namespace ocean
