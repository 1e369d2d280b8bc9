#include "core/device/mailbox.hpp"

#include <chrono>
#include <exception>
#include <thread>
#include <tuple>

#include "core/backend/event.hpp"
#include "core/device/buffer.hpp"

namespace ocean {
namespace {

using Time = std::chrono::steady_clock;

}  // namespace

class Mailbox::State {
 public:
  State(const Communicator& world, const std::vector<Message>& sends, const std::vector<Message>& receives)
      : outgoing_("outgoing messages", buffer_bytes(sends)),
        incoming_("incoming messages", buffer_bytes(receives)),
        sent_from_(outgoing_.data(), outgoing_.size()),
        received_in_(incoming_.data(), incoming_.size()),
        messages_(world, sends, receives) {}

  [[nodiscard]] std::byte* outgoing() const { return outgoing_.data(); }
  [[nodiscard]] std::byte* incoming() const { return incoming_.data(); }

  void send() {
    packed_.record();
    sent_from_.download(packed_);
    stage_ = Stage::packing;
    under_way().push_back(this);
    advance_all();
  }

  /// Returns whether the messages came before the deadline.
  bool receive(Time::time_point deadline) {
    while (stage_ != Stage::idle && Time::now() < deadline) {
      advance_all();
      if (stage_ != Stage::idle) std::this_thread::yield();  // in case the rank awaited needs this core
    }
    received_in_.hold_kernels();
    return stage_ == Stage::idle;
  }

 private:
  enum class Stage { idle, packing, travelling };

  static std::vector<State*>& under_way() {
    static std::vector<State*> mailboxes;
    return mailboxes;
  }

  static void advance_all() {
    for (State* mailbox : under_way()) mailbox->advance();
    std::erase_if(under_way(), [](const State* mailbox) { return mailbox->stage_ == Stage::idle; });
  }

  void advance() {
    // Receives wait for the event too: the kernel that reads the last messages lies before it.
    if (stage_ == Stage::packing && packed_.reached()) {
      messages_.post(sent_from_.data(), received_in_.data());
      stage_ = Stage::travelling;
    }
    if (stage_ == Stage::travelling && messages_.done()) {
      received_in_.upload();
      stage_ = Stage::idle;
    }
  }

  DeviceBuffer outgoing_;
  DeviceBuffer incoming_;
  MessageMemory sent_from_;
  MessageMemory received_in_;
  MessageSet messages_;
  Event packed_;
  Stage stage_ = Stage::idle;
};

Mailbox::Mailbox(const Communicator& world, const std::vector<Message>& sends, const std::vector<Message>& receives)
    : state_(std::make_unique<State>(world, sends, receives)) {}

Mailbox::~Mailbox() {
  // After a failure on this rank alone, the messages may never come. MPI then keeps the buffers until the abort.
  const auto deadline =
      std::uncaught_exceptions() > 0 ? Time::now() + std::chrono::seconds(1) : Time::time_point::max();
  if (!state_->receive(deadline)) std::ignore = state_.release();
}

std::byte* Mailbox::outgoing() const { return state_->outgoing(); }
std::byte* Mailbox::incoming() const { return state_->incoming(); }
void Mailbox::send() { state_->send(); }
void Mailbox::receive() { state_->receive(Time::time_point::max()); }

}  // namespace ocean
