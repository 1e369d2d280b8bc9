"""The order of each advection scheme and time stepper, from a sine wave in a uniform flow."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .lab import METRES_PER_DEGREE, Check, Lab

LENGTH = 1000  # m, and at 1 m/s also the period in seconds
AMPLITUDES = {"wave": 1, "ripple": 1e-7}
SCHEMES = ["centered2", "centered4", "centered6", "centered8", "weno3", "weno5", "weno7", "weno9"]
STEPPERS: dict[str, tuple[int, dict[str, object]]] = {
    "RK3": (3, {"time.stepper": "rk3"}),
    "AB2, chi = 0": (2, {"time.stepper": "ab2", "time.chi": 0}),
    "AB2, chi = 0.1": (1, {"time.stepper": "ab2"}),
}
# The error's next term is smaller by about (2 pi / 16)^2 on the coarsest grid, which moves an order by 0.16.
ORDER_TOLERANCE = 0.2


def error(result: xr.Dataset, tracer: str) -> float:
    """The mean error at the end, over the amplitude."""
    last = result.isel(time=-1)
    exact = np.sin(2 * np.pi * (last.lon_c * METRES_PER_DEGREE - last.time) / LENGTH)
    return float(abs(last[tracer] / AMPLITUDES[tracer] - exact).mean())


def order(axes: Axes, label: str, counts: list[int], errors: list[float]) -> float:
    """Between the last two of counts that double. Also draws the errors."""
    axes.loglog(counts, errors, "o-", label=label)
    axes.set_xticks(counts, map(str, counts))
    axes.set_xticks([], minor=True)
    axes.legend(fontsize="x-small", loc="lower left")
    return float(np.log2(errors[-2] / errors[-1]))


def in_space(lab: Lab, linear: Axes, nonlinear: Axes) -> list[Check]:
    cells = [16, 32] if lab.small else [8, 16, 32]
    checks = []
    for scheme in SCHEMES:
        design = int(scheme[-1])
        results = [
            lab.run("convergence", f"{scheme}-{n}", {"tracers.advection": scheme, "grid.size": f"{n}x1x1"})
            for n in cells
        ]
        found = order(linear, scheme, cells, [error(result, "ripple") for result in results])
        checks.append(Check(f"Order of {scheme}", found, design, ORDER_TOLERANCE))
        if scheme.startswith("weno"):
            found = order(nonlinear, scheme, cells, [error(result, "wave") for result in results])
            tolerance = None if scheme == "weno3" else ORDER_TOLERANCE  # three points cannot tell a crest from a jump
            checks.append(Check(f"Order of {scheme}, nonlinear weights", found, design, tolerance))
    return checks


def in_time(lab: Lab, axes: Axes) -> list[Check]:
    steps = [256, 512] if lab.small else [128, 256, 512]
    checks = []
    for index, (name, (design, changes)) in enumerate(STEPPERS.items()):
        period = changes | {"time.duration": LENGTH, "streams.result.every": LENGTH}
        results = [lab.run("convergence", f"stepper{index}-{n}", period | {"time.step": LENGTH / n}) for n in steps]
        found = order(axes, name, steps, [error(result, "wave") for result in results])
        checks.append(Check(f"Order of {name}", found, design, ORDER_TOLERANCE))
    return checks


def run(lab: Lab, figure: Figure) -> list[Check]:
    linear, nonlinear, time = figure.subplots(1, 3)
    linear.set(title="Amplitude 1e-7", xlabel="Cells a wavelength", ylabel="Mean error over amplitude")
    nonlinear.set(title="Amplitude 1", xlabel="Cells a wavelength")
    time.set(title="Time steppers", xlabel="Steps a period")
    return in_space(lab, linear, nonlinear) + in_time(lab, time)
