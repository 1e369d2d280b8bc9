#include "drivers/model/diagnostics/surface_mean.hpp"

#include "kernels/diagnostics/budget_terms.hpp"

namespace ocean {

template <class Real>
double SurfaceMean<Real>::operator()(const FieldOn& field) {
  if (area_ == 0) area_ = integral([](const TileFields<Real>& /*tile*/) { return View2D<const Real>(); });
  return integral(field) / area_;
}

template <class Real>
double SurfaceMean<Real>::integral(const FieldOn& field) {
  ExactSum total;
  for (std::size_t n = 0; n < ocean_.tiles.size(); ++n) {
    const TileFields<Real>& tile = ocean_.tiles[n];
    const Extent& cells = tile.geometry().cells;
    std::vector<RowSum> rows(static_cast<std::size_t>(cells.height()));
    if (columns_.size() < rows.size() * cells.width()) columns_ = {"column integrals", rows.size() * cells.width()};
    if (rows_.size() < rows.size()) rows_ = {"row sums", rows.size()};
    measure::accumulate<Real>(tile.geometry(), measure::Throughput<Real>{field(tile)},
                              ocean_.on_columns(n, {columns_.data()}));
    sum_rows(columns_.data(), cells.width(), cells.height(), rows_.data());
    rows_.download(rows);
    for (const RowSum& row : rows) total += row.sum;
  }
  sum_over_ranks({&total, 1}, ocean_.world);
  return total.value();
}

template class SurfaceMean<double>;
template class SurfaceMean<float>;

}  // namespace ocean
