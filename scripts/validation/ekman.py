"""The Ekman transport and spiral."""

import numpy as np
from matplotlib.figure import Figure

from .lab import Check, Lab

STRESS = 0.01 / 1000  # over the density, m2 s-2
F, VISCOSITY, DEPTH = 1e-4, 0.01, 100
ROWS = 33


def run(lab: Lab, figure: Figure) -> list[Check]:
    column = lab.run("ekman", changes=lab.if_small({"grid.size": f"1x{ROWS}x25"})).isel(time=-1).squeeze()
    z = column.z_c.values
    dz = DEPTH / z.size
    velocity = column.u_east.values + 1j * column.v_north.values
    decay = np.sqrt(1j * F / VISCOSITY)
    exact = STRESS / (VISCOSITY * decay) * np.cosh(decay * (z + DEPTH)) / np.sinh(decay * DEPTH)

    profile, spiral = figure.subplots(1, 2)
    profile.plot(1e3 * exact.real, z, "k", 1e3 * exact.imag, z, "k")
    profile.plot(1e3 * velocity.real, z, ".", label="u")
    profile.plot(1e3 * velocity.imag, z, ".", label="v")
    profile.set(xlabel="mm/s", ylabel="z, m")
    profile.legend()
    spiral.plot(1e3 * exact.real, 1e3 * exact.imag, "k", label="Theory")
    spiral.plot(1e3 * velocity.real, 1e3 * velocity.imag, ".", label="Model")
    spiral.set(xlabel="u, mm/s", ylabel="v, mm/s", aspect="equal")
    spiral.legend()

    transport = velocity.sum() * dz
    across = (np.pi / ROWS) ** 2 / 8  # what a mean of two rows takes from the wind's cosine
    misfit = abs(velocity - exact).max() / abs(exact).max()
    return [
        Check("Transport across the wind, m2/s", transport.imag, -STRESS / F, 2 * across * STRESS / F),
        Check("Transport along the wind, m2/s", transport.real, 0, 2 * across * STRESS / F),
        Check("Largest error of the spiral, over its top speed", misfit, 0, 2 * (across + abs(decay * dz) ** 2 / 8)),
    ]
