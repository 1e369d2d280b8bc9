"""MITgcm's baroclinic gyre tutorial, against what MITgcm publishes of it (github.com/MITgcm/MITgcm, at 1827555)."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .lab import DAY, Check, Lab

YEAR = 360 * DAY
ROW_WIDTH = 6370e3 * np.pi / 180  # m
STEPS = 10
# The monitor's statistics in verification/tutorial_baroclinic_gyre/results/output.txt, as changes over its ten steps.
MONITOR = {
    "Change of mean T, K": 9.8873064179805 - 9.8888888888886,
    "Change of the deviation of T, K": 7.6326508478575 - 7.6368179010843,
    "Largest u, m/s": 1.8792360955067e-2,
    "Least u, m/s": -2.2950518283931e-2,
    "Largest v, m/s": 1.6034431643962e-2,
    "Least v, m/s": -1.2782368390854e-2,
}
# Read from the pixels of the manual's trelax_theta_timeseries.png. A tolerance is half the thickness of its curves.
YEARS = [5, 10]
MEANS = {25: [18.08, 17.93], 305: [14.30, 13.22], 1705: [2.15, 2.22]}  # degC, by depth in metres
DEVIATIONS = {25: [7.485, 7.597], 305: [4.610, 4.216], 1705: [0.415, 0.337]}
HEAT_FLUXES = [-32.2, -19.0]  # W m-2
MEAN_TOLERANCE, DEVIATION_TOLERANCE, HEAT_FLUX_TOLERANCE = 0.16, 0.045, 2.3
# From baroc_psi.png, the mean of year 100: how far east each contour (Sv) reaches, and the last one that closes.
REACHES = {20: 16.0, 10: 37.8, -10: 37.9, -20: 16.8}
LAST_CONTOUR = 30


def first_steps(lab: Lab) -> list[Check]:
    changes: dict[str, object] = {"time.duration": 1200 * STEPS, "streams.result.every": 1200 * STEPS}
    result = lab.run("mitgcm-gyre", "start", changes | {"streams.result.precision": "f64"})
    volume = result.area_cc * xr.DataArray(np.diff(result.z_f), dims="z_c")
    temperature = result["T"].weighted(volume)
    mean, deviation = (statistic(volume.dims).diff("time")[0] for statistic in (temperature.mean, temperature.std))
    u, v = result.u[-1], result.v[-1]
    values = [mean, deviation, u.max(), u.min(), v.max(), v.min()]
    # The two models stagger forcing and the free surface differently in time, by up to half a step.
    return [
        Check(f"Step {STEPS}: {name}", float(value), expected, abs(expected) * 0.5 / STEPS)
        for (name, expected), value in zip(MONITOR.items(), values, strict=True)
    ]


def restoring_flux(result: xr.Dataset) -> xr.DataArray:
    """The mean heat flux into the ocean, in W m-2."""
    shortfall = 30 * (75 - result.lat_c) / 60 - result["T"].isel(z_c=-1)
    return 999.8 * 3994 * 50 / (30 * DAY) * shortfall.weighted(result.area_cc).mean(["lat_c", "lon_c"])


def gyres(lab: Lab, axes: Axes) -> list[Check]:
    """The wind sets the interior within a year. The peaks depend on the stratification, so they are only reported."""
    psi = -lab.read("mitgcm-gyre", "spin-up", "annual").U[-1].fillna(0).cumsum("lat_c") * ROW_WIDTH / 1e6
    contours = axes.contourf(psi.lon_f, psi.lat_c + 0.5, psi, np.arange(-35, 36, 5), cmap="RdBu_r")
    axes.figure.colorbar(contours)
    axes.set(title="Mean streamfunction, Sv", xlabel="Longitude", ylabel="Latitude")
    westward = psi.sel(lon_f=slice(10, 55)).sortby("lon_f", ascending=False)
    checks = []
    for level, longitude in REACHES.items():
        reach = np.interp(1, (westward / level).max("lat_c"), westward.lon_f)
        checks.append(Check(f"Eastern end of the {level} Sv contour, degrees", float(reach), longitude, 1))
    return [
        *checks,
        Check("Peak of the subtropical gyre, Sv", float(psi.max()), LAST_CONTOUR, None),
        Check("Peak of the subpolar gyre, Sv", float(psi.min()), -LAST_CONTOUR, None),
    ]


def spin_up(lab: Lab, figure: Figure) -> list[Check]:
    result = lab.run("mitgcm-gyre", "spin-up")
    result = result.assign_coords(time=result.time / YEAR)
    means, deviations, plan = figure.subplots(1, 3)
    levels = result["T"].astype(float).weighted(result.area_cc)
    checks = []
    for name, axes, statistic, published, tolerance in [
        ("mean", means, levels.mean, MEANS, MEAN_TOLERANCE),
        ("deviation", deviations, levels.std, DEVIATIONS, DEVIATION_TOLERANCE),
    ]:
        for depth, values in published.items():
            series = statistic(["lat_c", "lon_c"]).sel(z_c=-depth)
            axes.plot(series.time, series, label=f"{depth} m")
            axes.plot(YEARS, values, "ko", fillstyle="none")
            for year, value in zip(YEARS, values, strict=True):
                found = float(series.sel(time=year))
                checks.append(Check(f"Year {year}: {name} of T at {depth} m, degC", found, value, tolerance))
        axes.set(title=f"T's {name} (o: MITgcm)", xlabel="Years", ylabel="degC")
    means.legend()

    for year, flux in zip(YEARS, HEAT_FLUXES, strict=True):
        found = float(restoring_flux(result.sel(time=year)))
        checks.append(Check(f"Year {year}: surface heat flux, W/m2", found, flux, HEAT_FLUX_TOLERANCE))

    return checks + gyres(lab, plan)


def run(lab: Lab, figure: Figure) -> list[Check]:
    return first_steps(lab) + ([] if lab.small else spin_up(lab, figure))
