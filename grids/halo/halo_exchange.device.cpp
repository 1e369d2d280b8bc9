#include "grids/halo/halo_exchange.hpp"

#include <list>
#include <map>
#include <stdexcept>
#include <utility>

#include "core/device/mailbox.hpp"
#include "core/device/stopwatch.hpp"

namespace ocean {
namespace {

struct Meter {
  Stopwatch packing;
  Stopwatch overlap;
  Stopwatch waiting;
  Stopwatch unpacking;
  Count calls = 0;
  const Routes* routes = nullptr;
};

std::list<Meter>& meters() {
  static std::list<Meter> living;
  return living;
}

template <class Work>
void timed(Stopwatch& stopwatch, const Work& work) {
  stopwatch.start();
  work();
  stopwatch.stop();
}

/// An event ends a series of launches that could have been one graph, so an exchange without messages is seldom timed.
bool is_sampled(Count call) { return call == 1 || call % 509 == 16; }

}  // namespace

template <class Real>
class HaloExchange<Real>::State {
 public:
  State(const Communicator& world, Routes routes)
      : routes_(std::move(routes)),
        mailbox_(world, routes_.sends(), routes_.receives()),
        meter_(meters().emplace(meters().end())) {
    meter_->routes = &routes_;
  }
  ~State() { meters().erase(meter_); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  void start(std::span<const Field<Real>* const> fields) {
    if (std::exchange(under_way_, true)) throw std::logic_error("a halo exchange was started twice");
    if (tables_.empty()) list_copies(fields);
    arrays_ = device_table(fields);
    ++meter_->calls;
    const auto pack = [&] { pack_.run("halo copies", arrays_); };
    if (!has_messages() && !is_sampled(meter_->calls)) return pack();
    timed(meter_->packing, pack);
    meter_->overlap.start();
    if (has_messages()) mailbox_.send();
  }

  void finish() {
    if (!std::exchange(under_way_, false)) return;
    meter_->overlap.stop();
    if (!has_messages()) return;
    timed(meter_->waiting, [&] { mailbox_.receive(); });
    timed(meter_->unpacking, [&] { unpack_.run("halo unpacking", arrays_); });
  }

 private:
  [[nodiscard]] bool has_messages() const { return !routes_.sends().empty() || !routes_.receives().empty(); }

  void list_copies(std::span<const Field<Real>* const> fields) {
    std::vector<Layout> layouts;
    for (const Field<Real>* field : fields) layouts.push_back(field->layout());
    const Routes::Copies copies = routes_.copies(layouts);
    pack_ = CopyList<Real>(copies.pack);
    unpack_ = CopyList<Real>(copies.unpack);
  }

  /// The model passes a few buffers round among its fields, so the same sets of addresses keep coming back.
  Real* const* device_table(std::span<const Field<Real>* const> fields) {
    constexpr std::size_t most_tables = 1024;
    addresses_.clear();
    for (const Field<Real>* field : fields) addresses_.push_back(field->data());
    addresses_.push_back(reinterpret_cast<Real*>(mailbox_.outgoing()));
    addresses_.push_back(reinterpret_cast<Real*>(mailbox_.incoming()));
    if (tables_.size() > most_tables) tables_.clear();
    return tables_.try_emplace(addresses_, "halo addresses", std::span<Real* const>(addresses_)).first->second.data();
  }

  Routes routes_;
  Mailbox mailbox_;
  std::list<Meter>::iterator meter_;
  CopyList<Real> pack_;
  CopyList<Real> unpack_;
  std::vector<Real*> addresses_;
  std::map<std::vector<Real*>, DeviceArray<Real*>> tables_;
  Real* const* arrays_ = nullptr;
  bool under_way_ = false;
};

template <class Real>
HaloExchange<Real>::HaloExchange(const Grid& grid, const Partition& partition, const Communicator& world,
                                 std::vector<ExchangedField> fields)
    : state_(std::make_unique<State>(world, Routes(grid, partition, world.rank(), std::move(fields), sizeof(Real)))) {}

template <class Real>
HaloExchange<Real>::~HaloExchange() = default;

template <class Real>
void HaloExchange<Real>::start(std::span<const Field<Real>* const> fields) {
  state_->start(fields);
}

template <class Real>
void HaloExchange<Real>::finish() {
  state_->finish();
}

template class HaloExchange<float>;
template class HaloExchange<double>;

std::vector<HaloCost> take_halo_costs() {
  std::vector<HaloCost> costs;
  for (Meter& meter : meters()) {
    const std::vector<Message>& sends = meter.routes->sends();
    costs.push_back({.calls = std::exchange(meter.calls, 0),
                     .messages = std::ssize(sends),
                     .bytes_sent = static_cast<Count>(buffer_bytes(sends)),
                     .bytes_copied = meter.routes->bytes_copied(),
                     .packing_seconds = meter.packing.take_mean() + meter.unpacking.take_mean(),
                     .overlap_seconds = meter.overlap.take_mean(),
                     .waiting_seconds = meter.waiting.take_mean()});
  }
  return costs;
}

}  // namespace ocean
