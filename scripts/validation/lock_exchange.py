"""Lock exchange: the speed of the front, and how much each advection scheme mixes."""

import numpy as np
import xarray as xr
from matplotlib.figure import Figure

from .convergence import SCHEMES
from .lab import METRES_PER_DEGREE, Check, Lab

LENGTH, DEPTH = 64e3, 20
CONTRAST = 9.81 * 5 / 1000  # of buoyancy, m s-2
FRONT_SPEED = np.sqrt(CONTRAST * DEPTH) / 2  # of a current that loses no energy
DRAWN = ["weno5", "centered2"]


def front(state: xr.Dataset) -> float:
    """The last place, in metres, where the bottom level is half dense water."""
    x, dense = state.lon_c.values * METRES_PER_DEGREE, -state.b.values[0] / CONTRAST
    last = np.flatnonzero(dense > 0.5)[-1]
    pair = slice(last, last + 2)
    return float(np.interp(-0.5, -dense[pair], x[pair]))


def sorted_energy(state: xr.Dataset) -> float:
    """The potential energy of a mean column, in m3 s-2, once all the water is stacked by density."""
    buoyancy = state.b.values.ravel()
    thickness = (DEPTH + state.eta).broadcast_like(state.b).values.ravel() / buoyancy.size
    order = np.argsort(buoyancy)
    height = np.cumsum(thickness[order]) - thickness[order] / 2
    return float(-np.sum(buoyancy[order] * thickness[order] * height))


def mixed_share(result: xr.Dataset) -> list[float]:
    """At each time, the gain of that energy over the gain from mixing the whole channel."""
    energy = [sorted_energy(result.isel(time=n)) for n in range(result.sizes["time"])]
    return [(now - energy[0]) / (CONTRAST * DEPTH**2 / 8) for now in energy]


def run(lab: Lab, figure: Figure) -> list[Check]:
    panels = figure.subplot_mosaic([[scheme, "mixing"] for scheme in DRAWN])
    coarse = lab.if_small({"grid.size": "64x1x10", "time.step": 60})
    fronts, mixing = [], []
    for scheme in ["weno5"] if lab.small else SCHEMES:
        result = lab.run("lock-exchange", scheme, coarse | {"tracers.advection": scheme}).squeeze("lat_c")
        last, share = result.isel(time=-1), mixed_share(result)
        expected = (LENGTH / 2 + FRONT_SPEED * float(last.time)) / 1e3
        # Centred schemes, with nothing to damp them, fill the channel with false extremes: no theory holds for that.
        tolerance = 3 * LENGTH / result.sizes["lon_c"] / 1e3 if scheme.startswith("weno") else None
        fronts.append(Check(f"{scheme}: front at 17 h, km", front(last) / 1e3, expected, tolerance))
        mixing.append(Check(f"{scheme}: share of complete mixing", share[-1], 0, None))

        panels["mixing"].plot(result.time / 3600, share, label=scheme)
        if scheme in DRAWN:
            x = last.lon_c * METRES_PER_DEGREE / 1e3
            mesh = panels[scheme].pcolormesh(x, last.z_c, -5 * last.b / CONTRAST, cmap="RdBu", vmin=-1, vmax=6)
            panels[scheme].axvline(expected, color="k", linestyle="--")
            panels[scheme].set(title=f"{scheme} at 17 h; x in km", ylabel="z, m")
            figure.colorbar(mesh, label="kg/m3")
    panels["mixing"].set(xlabel="Hours", ylabel="Share of complete mixing")
    panels["mixing"].legend(fontsize="x-small", ncols=2)
    return fronts + mixing
