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
  Stopwatch waiting;
  Stopwatch unpacking;
  Count exchanges = 0;
  const Routes* routes = nullptr;
};

std::list<Meter>& meters() {
  static std::list<Meter> living;
  return living;
}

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
    if (awaits_messages_) throw std::logic_error("a halo exchange was started twice");
    if (meter_->exchanges++ == 0) list_copies(fields);
    arrays_ = device_table(fields);
    meter_->packing.time([&] { pack_.run("halo_pack", arrays_); });
    awaits_messages_ = !routes_.sends().empty() || !routes_.receives().empty();
    if (awaits_messages_) mailbox_.send();
  }

  void finish() {
    if (!std::exchange(awaits_messages_, false)) return;
    meter_->waiting.time([&] { mailbox_.receive(); });
    meter_->unpacking.time([&] { unpack_.run("halo_unpack", arrays_); });
  }

 private:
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
  bool awaits_messages_ = false;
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

HaloCosts halo_costs() {
  HaloCosts costs;
  for (const Meter& meter : meters()) {
    costs.packing_seconds += meter.packing.seconds() + meter.unpacking.seconds();
    costs.waiting_seconds += meter.waiting.seconds();
    costs.exchanges += meter.exchanges;
    costs.bytes_copied += meter.exchanges * meter.routes->bytes_copied();
    for (const Message& message : meter.routes->sends()) {
      costs.messages += meter.exchanges;
      costs.bytes_sent += meter.exchanges * static_cast<Count>(message.size);
    }
  }
  return costs;
}

}  // namespace ocean
