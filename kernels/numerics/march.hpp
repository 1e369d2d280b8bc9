#pragma once

#include "core/loops/block.hpp"
#include "grids/masks/land.hpp"

namespace ocean {

/// Carries a State up each column: `body.level(p, state)` in wet cells, then `body.end(block, states)`.
template <class Real, class Body>
struct March {
  using Block = ColumnBlock<Real>;
  using Shared = NothingShared;
  using Site = typename Block::Site;
  using State = typename Body::State;

  Body body;

  OCEAN_INLINE void operator()(const Block& block, Shared& /*shared*/) const {
    const Land<Real> land(body.geometry);
    PerSite<Block, Cells, State> states;
    block.for_each(Cells{}, 0, [&](const Site& p) { states[p] = State{}; });
    for (int k = 0; k < body.geometry.nz; ++k) {
      block.for_each(Cells{}, k, [&](const Site& p) {
        if (p.lanes > 0 && any(land.wet(cc, p))) body.level(p, states[p]);
      });
    }
    body.end(block, states);
  }
};

template <class Real, class Body>
void march(const char* name, const Body& body) {
  for_each_block(name, body.geometry.strides, body.geometry.cells, March<Real, Body>{body});
}

}  // namespace ocean
