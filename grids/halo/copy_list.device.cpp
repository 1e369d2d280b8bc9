#include "grids/halo/copy_list.hpp"

#include <algorithm>

#include "core/backend/launch.hpp"

namespace ocean {
namespace {

constexpr int chunk_values = 1024;
constexpr int chunk_threads = on_gpu ? 256 : 1;

/// Within a copy.
struct Place {
  int i;
  int j;
  int k;
};

OCEAN_INLINE Place place_of(const BlockCopy& copy, unsigned value) {
  const unsigned row = value / static_cast<unsigned>(copy.nx);
  const unsigned level = row / static_cast<unsigned>(copy.ny);
  return {static_cast<int>(value - row * copy.nx), static_cast<int>(row - level * copy.ny), static_cast<int>(level)};
}

OCEAN_INLINE int offset(const StridedBlock& block, Place place) {
  return place.k * block.plane + place.j * block.pitch + place.i * block.step;
}

template <class Real>
struct CopyChunks {
  using Chunk = typename CopyList<Real>::Chunk;
  const Chunk* chunks;
  Real* const* arrays;

  OCEAN_INLINE void operator()(Count thread) const {
    const Chunk chunk = chunks[static_cast<std::size_t>(thread) / chunk_threads];
    const BlockCopy& copy = chunk.copy;
    const Real* from = arrays[copy.from.array] + copy.from.first;
    Real* to = arrays[copy.to.array] + copy.to.first;
    const auto with_sign = [&](Real value) { return copy.negate ? Real{0} - value : value; };

    if constexpr (on_gpu) {  // neighbouring threads take neighbouring values, and load all of theirs before storing
      constexpr int turns = chunk_values / chunk_threads;
      const int first = chunk.begin + static_cast<int>(static_cast<unsigned>(thread) % chunk_threads);
      Real values[turns];
      int targets[turns];
      OCEAN_UNROLL
      for (int turn = 0; turn < turns; ++turn) {
        const int value = first + turn * chunk_threads;
        const Place place = place_of(copy, value);
        values[turn] = value < chunk.end ? from[offset(copy.from, place)] : 0;
        targets[turn] = offset(copy.to, place);
      }
      OCEAN_UNROLL
      for (int turn = 0; turn < turns; ++turn) {
        if (first + turn * chunk_threads < chunk.end) to[targets[turn]] = with_sign(values[turn]);
      }
    } else {
      for (int value = chunk.begin; value < chunk.end;) {
        const Place place = place_of(copy, value);
        const int length = std::min(copy.nx - place.i, chunk.end - value);
        const Real* source = from + offset(copy.from, place);
        Real* target = to + offset(copy.to, place);
        for (Count n = 0; n < length; ++n) target[n * copy.to.step] = with_sign(source[n * copy.from.step]);
        value += length;
      }
    }
  }
};

}  // namespace

template <class Real>
CopyList<Real>::CopyList(const std::vector<BlockCopy>& copies) {
  std::vector<Chunk> chunks;
  for (const BlockCopy& copy : copies) {
    const int values = copy.nx * copy.ny * copy.nz;
    for (int begin = 0; begin < values; begin += chunk_values) {
      chunks.push_back({copy, begin, std::min(begin + chunk_values, values)});
    }
  }
  run("halo", nullptr);  // with no chunks yet, this only loads the kernel, which would else be timed as packing
  if (!chunks.empty()) chunks_ = DeviceArray<Chunk>("halo copies", chunks);
}

template <class Real>
void CopyList<Real>::run(const char* name, Real* const* arrays) const {
  for_each_index(name, static_cast<Count>(chunks_.size()) * chunk_threads, CopyChunks<Real>{chunks_.data(), arrays},
                 light_work_per_thread * 4 / chunk_values);
}

template class CopyList<float>;
template class CopyList<double>;

}  // namespace ocean
