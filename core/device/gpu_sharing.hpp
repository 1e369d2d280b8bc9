#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "core/device/nvidia.hpp"

namespace ocean {

/// How many of a node's GPUs are idle although ranks share another. `taken` identifies each rank's GPU, and
/// `list_gpus`, which is slow, is called only if some are the same.
template <class ListGpus>
int gpus_wasted(const std::vector<std::string>& taken, const ListGpus& list_gpus) {
  const std::set<std::string> busy(taken.begin(), taken.end());
  if (busy.size() == taken.size()) return 0;
  int usable = 0;
  for (const InstalledGpu& gpu : list_gpus().gpus) usable += gpu.mig_instances.value_or(1);
  return std::max(usable - static_cast<int>(busy.size()), 0);
}

}  // namespace ocean
