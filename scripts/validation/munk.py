"""Munk's gyre, with no slip and with free slip on the western and eastern walls."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from .lab import BETA, METRES_PER_DEGREE, Check, Lab, middle_row

WIDTH = 1e6  # m, both ways
LAYER = 40e3  # m, (viscosity / beta)^(1/3)
SVERDRUP = -1e-6 / 1000 * np.pi / WIDTH / BETA  # m2 s-1, the stress's curl over density and beta, on the middle row
NO_SLIP: dict[str, object] = {"fields.v.west.value": 0, "fields.v.east.value": 0}


def exact_transport(x: NDArray[np.float64], no_slip: bool) -> NDArray[np.float64]:
    """V on the middle row, without a boundary-layer approximation.

    The streamfunction is X(x) cos(m y). In units of LAYER and SVERDRUP, X' = 1 + X'''' - 2 m^2 X'' + m^4 X, so X is
    -1 / m^4 and four exponentials. On the walls X is 0, and so is X' with no slip, or X'' with free slip.
    """
    m, width = np.pi * LAYER / WIDTH, WIDTH / LAYER
    rates = np.roots([1, 0, -2 * m**2, -1, m**4])
    origins = np.where(rates.real > 0, width, 0)  # each exponential decays from its own wall

    def modes(at: float, derivative: int) -> NDArray[np.complex128]:
        return rates**derivative * np.exp(rates * (at - origins))

    conditions = [modes(wall, derivative) for derivative in (0, 1 if no_slip else 2) for wall in (0, width)]
    weights = np.linalg.solve(conditions, [m**-4, m**-4, 0, 0])
    return SVERDRUP * np.array([modes(at, 1) @ weights for at in x / LAYER]).real


def gyre(lab: Lab, axes: Axes, name: str, no_slip: bool) -> list[Check]:
    nx, ny, step = (50, 16, "6h") if lab.small else (100, 32, "2h")
    changes = {"grid.size": f"{nx}x{ny}x1", "time.step": step} | (NO_SLIP if no_slip else {})
    row = middle_row(lab.run("munk", name.lower().replace(" ", "-"), changes).V[-1])
    x, transport, dx = row.lon_c.values * METRES_PER_DEGREE, row.values, WIDTH / nx
    exact = exact_transport(x, no_slip)

    axes.plot(x / 1e3, exact / -SVERDRUP, "k", label="Theory")
    axes.plot(x / 1e3, transport / -SVERDRUP, ".", label="Model")
    axes.set(title=name, xlabel="x, km", ylabel="V over the size of Sverdrup's")
    axes.legend()

    across = (np.pi / ny) ** 2 / 4
    share = 2 * ((dx / LAYER) ** 2 / 6 + across)
    carried, should_carry = (np.cumsum(v).max() * dx / (-SVERDRUP * WIDTH) for v in (transport, exact))
    interior = 0.75 * WIDTH
    friction = abs(np.interp(interior, x, exact) / SVERDRUP - 1)
    return [
        Check(f"{name}: largest error of V, over its peak", abs(transport - exact).max() / exact.max(), 0, share),
        Check(f"{name}: boundary current over Sverdrup's transport", carried, should_carry, share * should_carry),
        Check(
            f"{name}: V at 750 km over Sverdrup's",
            float(np.interp(interior, x, transport)) / SVERDRUP,
            1,
            2 * (across + friction),
        ),
    ]


def run(lab: Lab, figure: Figure) -> list[Check]:
    left, right = figure.subplots(1, 2)
    return gyre(lab, left, "No slip", no_slip=True) + gyre(lab, right, "Free slip", no_slip=False)
