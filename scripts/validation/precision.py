"""Float32 against Float64, in the statistics of baroclinic eddies long after the two runs have parted."""

import numpy as np
import xarray as xr
from matplotlib.figure import Figure

from .lab import DAY, METRES_PER_DEGREE, Check, Lab

ENERGY = "Kinetic energy, m2/s2"
SPIN_UP = 120 * DAY
BATCH = 6  # records, or 60 days: the time that the relaxation remembers


def statistics(result: xr.Dataset) -> dict[str, xr.DataArray]:
    """Time series of the top level."""
    plane = ["lat_c", "lon_c"]
    temperature, u, v = (result[name].astype(float) for name in ("T", "u_east", "v_north"))
    eddy = temperature - temperature.mean("lon_c")
    return {
        ENERGY: ((u**2 + v**2) / 2).mean(plane),
        "Mean T, degC": temperature.mean(plane),
        "Eddy variance of T, K2": (eddy**2).mean(plane),
        "Variance of v, m2/s2": (v**2).mean(plane),
        "Eddy flux of T, K m/s": (v * eddy).mean(plane),
    }


def compare(name: str, single: xr.DataArray, double: xr.DataArray) -> Check:
    """Allows three standard errors of the difference between the means."""
    batches = [
        series[series.time > SPIN_UP].coarsen(time=BATCH, boundary="trim").mean().values for series in (single, double)
    ]
    standard_error = np.sqrt(sum(batch.var(ddof=1) / batch.size for batch in batches))
    return Check(name, batches[0].mean(), batches[1].mean(), 3 * standard_error)


def run(lab: Lab, figure: Figure) -> list[Check]:
    coarse = lab.if_small({"grid.size": "20x20x4", "time.step": "30min", "time.duration": "300d"})
    *maps, history = figure.subplots(1, 3, width_ratios=[1, 1, 1.4])
    series = []
    for bits, axes in zip([32, 64], maps, strict=True):
        result = lab.run("eddies", f"f{bits}", coarse | {"run.precision": f"f{bits}"}).squeeze("z_c")
        series.append(statistics(result))
        x, y = (result[name] * METRES_PER_DEGREE / 1e3 for name in ("lon_c", "lat_c"))
        axes.contourf(x, y, result["T"][-1], np.arange(11, 16.6, 0.5), cmap="RdBu_r", extend="both")
        axes.set(title=f"Float{bits}: last T", xlabel="km", aspect="equal")
        history.plot(result.time / DAY, series[-1][ENERGY], label=f"Float{bits}")
    history.set(xlabel="Days", ylabel=ENERGY)
    history.legend()
    single, double = series
    return [compare(name, single[name], double[name]) for name in double]
