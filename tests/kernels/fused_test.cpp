// The fused kernels against plain loops over the same terms. An AB2 step leaves its tendency in the field's history.

#include "kernels/dynamics/advection/flux_form.hpp"
#include "kernels/dynamics/advection/vector_invariant.hpp"
#include "kernels/dynamics/advection/weno_vector_invariant.hpp"
#include "kernels/dynamics/term_by_term.hpp"
#include "tests/kernels/random_tile.hpp"

namespace ocean::test {
namespace {

template <class Form>
void expect_momentum_terms(const MomentumScheme& scheme) {
  for (const bool levels_move : {false, true}) {
    SCOPED_TRACE(testing::Message() << "order " << scheme.order << (levels_move ? ", z-star" : ""));
    RandomTile tile(scheme.order, Form::halo, levels_move);
    const auto field = [&](Axis a, double amplitude = 0) {
      return tile.noise(location_of(face_node(a)), 3, amplitude);
    };
    const std::array fused{field(X), field(Y)};
    const MomentumStep<double> step{
        .geometry = tile.geometry(),
        .scheme = scheme,
        .coriolis = levels_move ? Conserving::energy : Conserving::enstrophy,
        .velocity = tile.random_velocity(),
        .stepped = {tile.stepped(fcc, fused[X]), tile.stepped(cfc, fused[Y])},
        .pressure = {tile.noise(ccc, 3, 1), {field(X, 1), field(Y, 1)}},
        .barotropic_forcing = {tile.noise(fcc, 2, 0), tile.noise(cfc, 2, 0)},
        .next_integral = {tile.noise(fcc, 2, 0), tile.noise(cfc, 2, 0)},
    };
    const std::vector u{field(X), field(X), field(X), field(X)};
    const std::vector v{field(Y), field(Y), field(Y), field(Y)};
    const MomentumTerms<double> terms{{u[0], v[0]}, {u[1], v[1]}, {u[2], v[2]}, {u[3], v[3]}};
    compute_momentum_terms<Form>(step, terms);
    step_momentum(step);
    tile.expect_sum(u, fused[X]);
    tile.expect_sum(v, fused[Y]);
  }
}

TEST(FusedMomentum, IsTheSumOfTheTermsInVectorInvariantForm) {
  expect_momentum_terms<VectorInvariant>({MomentumForm::vector_invariant, 2, 2});
  expect_momentum_terms<WenoVectorInvariant<5, 5>>({MomentumForm::vector_invariant, 5, 5});
  expect_momentum_terms<WenoVectorInvariant<9, 5>>({MomentumForm::vector_invariant, 5, 9});
}

TEST(FusedMomentum, IsTheSumOfTheTermsInFluxForm) {
  expect_momentum_terms<FluxForm<4>>({MomentumForm::flux, 4});
  expect_momentum_terms<FluxForm<5>>({MomentumForm::flux, 5});
}

template <int Order>
void expect_tracer_terms() {
  for (const bool levels_move : {false, true}) {
    SCOPED_TRACE(testing::Message() << "order " << Order << (levels_move ? ", z-star" : ""));
    RandomTile tile(Order, half_width_of(Order), levels_move);
    TracerStep<double> step{
        tile.geometry(), {Order}, {}, {tile.random_velocity(), {tile.noise(fcc, 2, 0.1), tile.noise(cfc, 2, 0.1)}}};
    if (levels_move)
      step.flow.area_sigma_rate = step.flow.start_ratio = step.flow.stage_ratio = step.geometry.area_sigma_rate;

    // Three tracers take a launch for a pair, and one for the last.
    std::vector<Field<double>> fused;
    std::vector<SteppedTracer<double>> tracers;
    tracers.reserve(3);
    for (int n = 0; n < 3; ++n)
      tracers.push_back({tile.stepped(ccc, fused.emplace_back(tile.noise(ccc, 3, 0))), tile.noise(ccc, 3, 1)});
    step_tracers<double>(step, tracers);
    for (std::size_t n = 0; n < tracers.size(); ++n) {
      const std::vector terms{tile.noise(ccc, 3, 0), tile.noise(ccc, 3, 0), tile.noise(ccc, 3, 0)};
      for_each_node<double>("terms", step.geometry.strides, step.geometry.cells, 0, 1,
                            TracerByTerm<Order, double>{step, tracers[n], {terms[0], terms[1], terms[2]}});
      tile.expect_sum(terms, fused[n]);
    }
  }
}

TEST(FusedTracers, AreTheSumOfTheTerms) {
  unrolled<10, 2>([](auto order) { expect_tracer_terms<order.value>(); });
}

}  // namespace
}  // namespace ocean::test
