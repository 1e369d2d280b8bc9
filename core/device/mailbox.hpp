#pragma once

#include <memory>
#include <vector>

#include "core/parallel/messages.hpp"

namespace ocean {

/// Two lasting buffers on the device, and the messages that empty one and fill the other.
class Mailbox {
 public:
  /// Collective. Each list lies in its buffer in order.
  Mailbox(const Communicator& world, const std::vector<Message>& sends, const std::vector<Message>& receives);
  /// Lets messages under way arrive.
  ~Mailbox();
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;

  [[nodiscard]] std::byte* outgoing() const;
  [[nodiscard]] std::byte* incoming() const;

  /// Sends what the kernels queued so far write to `outgoing`, once they have run. It does not wait.
  void send();
  /// Returns when kernels queued from now on find the messages in `incoming`. Only the host waits, and meanwhile it
  /// moves the messages of every mailbox along.
  void receive();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace ocean
