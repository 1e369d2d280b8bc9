#include "core/parallel/messages.hpp"

#include <mpi.h>

#include <cstdint>
#include <utility>

#include "core/parallel/count.hpp"

namespace ocean {
namespace {

int words(const Message& message) { return mpi_count(message.size / sizeof(std::uint32_t)); }

}  // namespace

struct MessageSet::State {
  std::vector<Message> sends;
  std::vector<Message> receives;
  std::vector<MPI_Request> requests;
  MPI_Comm ranks = MPI_COMM_NULL;
};

MessageSet::MessageSet(const Communicator& world, std::vector<Message> sends, std::vector<Message> receives)
    : state_(new State{std::move(sends), std::move(receives)}) {
  state_->requests.resize(state_->sends.size() + state_->receives.size(), MPI_REQUEST_NULL);
  if (world.size() > 1) MPI_Comm_dup(MPI_Comm_f2c(world.handle()), &state_->ranks);
}

MessageSet::~MessageSet() {
  if (state_->ranks != MPI_COMM_NULL) MPI_Comm_free(&state_->ranks);
}

void MessageSet::post(const std::byte* outgoing, std::byte* incoming) {
  MPI_Request* request = state_->requests.data();
  for (const Message& message : state_->receives) {
    MPI_Irecv(incoming + message.offset, words(message), MPI_UINT32_T, message.rank, 0, state_->ranks, request++);
  }
  for (const Message& message : state_->sends) {
    MPI_Isend(outgoing + message.offset, words(message), MPI_UINT32_T, message.rank, 0, state_->ranks, request++);
  }
}

bool MessageSet::done() {
  int all = 0;
  MPI_Testall(mpi_count(state_->requests.size()), state_->requests.data(), &all, MPI_STATUSES_IGNORE);
  return all != 0;
}

}  // namespace ocean
