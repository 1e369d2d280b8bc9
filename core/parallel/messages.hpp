#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/parallel/communicator.hpp"

namespace ocean {

/// A part of a buffer that goes to or comes from one rank. Both figures are in bytes, and multiples of four.
struct Message {
  int rank = 0;
  std::size_t offset = 0;
  std::size_t size = 0;
};

/// Of the buffer in which these messages lie in order.
inline std::size_t buffer_bytes(const std::vector<Message>& messages) {
  return messages.empty() ? 0 : messages.back().offset + messages.back().size;
}

/// The same messages again and again, on a communicator of their own, so that sets in flight together never mix.
class MessageSet {
 public:
  /// Collective.
  MessageSet(const Communicator& world, std::vector<Message> sends, std::vector<Message> receives);
  ~MessageSet();
  MessageSet(const MessageSet&) = delete;
  MessageSet& operator=(const MessageSet&) = delete;

  void post(const std::byte* outgoing, std::byte* incoming);
  /// Whether all that was posted has left and arrived. Asking is also what makes MPI move it.
  [[nodiscard]] bool done();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ocean
