#include "drivers/settings/rows/rows.hpp"

namespace ocean {

using enum ValueType;

// clang-format off
std::vector<Setting> physics_rows() {
  const std::vector<std::string_view> schemes{"centered2", "centered4", "centered6", "centered8",
                                              "weno3", "weno5", "weno7", "weno9"};
  return {
    {"planet.radius", number, "m", "6.371e6", "Radius of the sphere.", {1e-3, 1e12}},
    {"planet.rotation_rate", number, "s-1", "7.292115e-5", "Rate of rotation; 0 for none."},
    {"planet.gravity", number, "m s-2", "9.80665", "Acceleration of gravity.", {1e-6, 1e6}},

    {"coriolis.f", number, "s-1", "spherical", "A constant Coriolis parameter, or 2 rotation_rate sin(latitude).", {},
     {"spherical"}},
    {"coriolis.scheme", choice, "", "enstrophy", "What the Coriolis term conserves.", {}, {"enstrophy", "energy"}},

    {"buoyancy.equation_of_state", choice, "", "teos10", "\"tracer\" makes the buoyancy b a tracer; \"linear\" and "
     "\"teos10\" bring the tracers T (degC) and S (g kg-1).", {}, {"none", "tracer", "linear", "teos10"}},
    {"buoyancy.reference_density", number, "kg m-3", "1020", "Boussinesq density.", positive},
    {"buoyancy.thermal_expansion", number, "K-1", "1.67e-4", "Of the linear equation of state."},
    {"buoyancy.haline_contraction", number, "kg g-1", "7.8e-4", "Of the linear equation of state."},
    {"buoyancy.heat_capacity", number, "J kg-1 K-1", "3991.86795711963", "Turns heat into temperature; the default is "
     "that of TEOS-10.", positive},

    {"momentum.form", choice, "", "vector_invariant", "Form of momentum advection.", {}, {"vector_invariant", "flux"}},
    {"momentum.advection", choice, "", "weno5", "Its scheme. The vector-invariant form is centred at order 2 only.", {},
     schemes},
    {"momentum.vorticity", choice, "", "same", "Scheme of the vorticity flux in the vector-invariant form; \"weno9\" "
     "goes with \"weno5\" for the other terms.", {}, {"same", "weno9"}},
    {"momentum.vorticity_conserves", choice, "", "enstrophy", "What the centred vorticity flux conserves.", {},
     {"enstrophy", "energy"}},

    {"tracers.advection", choice, "", "weno5", "Scheme of tracer advection.", {}, schemes},
    {"tracers.passive", names, "", "[]", "Tracers beyond those of the equation of state and of CATKE; at most 250."},
  };
}

std::vector<Setting> closure_rows() {
  return {
    {"closures.reference_spacing", number, "m", "", "Makes the Laplacian and isopycnal coefficients grow in proportion "
     "to the spacing, and the biharmonic ones with its cube. They hold as given at this spacing.", {1e-3, 1e8}},
    {"closures.laplacian.viscosity", number, "m2 s-1", "0", "Horizontal, explicit.", non_negative},
    {"closures.laplacian.diffusivity", number, "m2 s-1", "0", "Horizontal, explicit.", non_negative},
    {"closures.biharmonic.viscosity", number, "m4 s-1", "0", "Horizontal, explicit.", non_negative},
    {"closures.biharmonic.diffusivity", number, "m4 s-1", "0", "Horizontal, explicit.", non_negative},
    {"closures.vertical.viscosity", number, "m2 s-1", "0", "Vertical, implicit.", non_negative},
    {"closures.vertical.diffusivity", number, "m2 s-1", "0", "Vertical, implicit.", non_negative},
    {"closures.convection.viscosity", number, "m2 s-1", "0", "Added where the water is unstable.", non_negative},
    {"closures.convection.diffusivity", number, "m2 s-1", "0", "Added where the water is unstable.", non_negative},
    {"closures.catke.enabled", flag, "", "false", "Vertical mixing by CATKE, which brings the tracer e (m2 s-2)."},
    {"closures.catke.max_viscosity", number, "m2 s-1", "", "Cap for momentum.", positive},
    {"closures.catke.max_diffusivity", number, "m2 s-1", "", "Cap for tracers.", positive},
    {"closures.catke.max_tke_diffusivity", number, "m2 s-1", "", "Cap for e.", positive},
    {"closures.isopycnal.skew", number, "m2 s-1", "0", "Gent-McWilliams coefficient.", non_negative},
    {"closures.isopycnal.symmetric", number, "m2 s-1", "0", "Redi coefficient.", non_negative},
    {"closures.isopycnal.max_slope", number, "", "0.01", "Fluxes are tapered on steeper slopes.", positive},
    {"closures.smagorinsky.laplacian", number, "", "0", "C in the added viscosity (C d)^2 D, for a spacing d and a rate "
     "of deformation D; about 0.2 to 0.4.", {0, 10}},
    {"closures.smagorinsky.biharmonic", number, "", "0", "C in the added biharmonic viscosity (C d)^2 D d^2 / 8; about "
     "0.7 to 1.3.", {0, 10}},
    {"closures.leith.laplacian", number, "", "0", "C in the added viscosity (C d / pi)^3 |grad vorticity|, for a spacing "
     "d; about 1 to 2.", {0, 10}},

    {"boundaries.walls", choice, "", "free_slip", "For the flow along the domain's walls. Coasts are free-slip.", {},
     {"free_slip", "no_slip"}},
    {"boundaries.linear_drag", number, "m s-1", "0", "The floor's stress over density is this times u.", non_negative},
    {"boundaries.quadratic_drag", number, "", "0", "The floor's stress over density is this times u and the speed.",
     non_negative},
  };
}
// clang-format on

}  // namespace ocean
