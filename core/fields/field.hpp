#pragma once

#include <stdexcept>
#include <string>

#include "core/device/buffer.hpp"
#include "core/fields/layout.hpp"
#include "core/fields/view.hpp"

namespace ocean {

/// One tile's values of one quantity, on the device. Copies share the values; `assign` copies them.
/// A field that was never allocated gives null views.
template <class T>
class Field {
 public:
  Field() = default;
  Field(const std::string& label, const Layout& layout, Location at = ccc, int rank = 3)
      : layout_(layout), values_(label, static_cast<std::size_t>(layout.size())), at_(at), rank_(rank) {}

  explicit operator bool() const { return values_.size() > 0; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] Location at() const { return at_; }
  [[nodiscard]] int rank() const { return rank_; }
  /// Node (0, 0, 0).
  [[nodiscard]] T* data() const { return *this ? values_.data() + layout_.origin() : nullptr; }
  [[nodiscard]] const DeviceArray<T>& storage() const { return values_; }

  /// The same memory, lent to a quantity at another place.
  [[nodiscard]] Field lent(Location at) const {
    Field other = *this;
    other.at_ = at;
    return other;
  }

  /// Copies all values of a field with the same layout, on the device.
  void assign(const Field& from) const { values_.assign(from.values_); }

  /// Throws if a kernel asks for another rank or location than the field has.
  template <class U, int Rank, Location... At>
  operator View<U, Rank, At...>() const {  // NOLINT(google-explicit-constructor)
    if (*this && (Rank != rank_ || ((At != at_) || ...))) {
      throw std::logic_error("a kernel was given a field of another rank or location than it takes");
    }
    return View<U, Rank, At...>(data());
  }

 private:
  Layout layout_;
  DeviceArray<T> values_;
  Location at_;
  int rank_ = 3;
};

}  // namespace ocean
