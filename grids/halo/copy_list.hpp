#pragma once

#include <vector>

#include "core/box.hpp"
#include "core/device/buffer.hpp"

namespace ocean {

/// Where a block of values lies in one of a table of arrays. Strides may be negative.
struct StridedBlock {
  Count first = 0;
  int array = 0;
  int step = 1;
  int pitch = 0;
  int plane = 0;
};

struct BlockCopy {
  StridedBlock from;
  StridedBlock to;
  int nx = 0;
  int ny = 0;
  int nz = 0;
  bool negate = false;  ///< zero becomes +0, which land holds
};

/// Any number of copies, none of which writes what another touches, as one kernel launch.
template <class Real>
class CopyList {
 public:
  /// Values [begin, end) of a copy, x fastest: the work of a block of GPU threads, or a piece of a CPU thread's.
  struct Chunk {
    BlockCopy copy;
    int begin = 0;
    int end = 0;
  };

  CopyList() = default;
  explicit CopyList(const std::vector<BlockCopy>& copies);

  /// Queues the copies. `arrays` is the table, on the device.
  void run(const char* name, Real* const* arrays) const;

 private:
  DeviceArray<Chunk> chunks_;
};

}  // namespace ocean
