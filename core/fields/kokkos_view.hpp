#pragma once

// For device sources that hand a field to Kokkos's own algorithms, or to another library.

#include <Kokkos_Core.hpp>

#include "core/fields/field.hpp"

namespace ocean {

template <class T>
using StridedView = Kokkos::View<T***, Kokkos::LayoutStride, Kokkos::MemoryUnmanaged>;

/// The tile's own nodes, indexed (k, j, i). The field must outlive the view.
template <class T>
StridedView<T> kokkos_view(const Field<T>& field) {
  const Layout& l = field.layout();
  return StridedView<T>(field.data(), Kokkos::LayoutStride(l.nz, l.plane, l.ny, l.pitch, l.nx, 1));
}

}  // namespace ocean
