#pragma once

#include "core/box.hpp"

namespace ocean {

/// A horizontal location: c for centre and f for face, x first.
enum Node { cc, fc, cf, ff };
inline constexpr int node_count = 4;

constexpr Node node_of(Location at) { return static_cast<Node>((at.x_face ? 1 : 0) + (at.y_face ? 2 : 0)); }
constexpr Location location_of(Node node) { return {.x_face = node == fc || node == ff, .y_face = node >= cf}; }
/// Where the velocity along a horizontal axis sits.
constexpr Node face_node(Axis axis) { return axis == X ? fc : cf; }

}  // namespace ocean
