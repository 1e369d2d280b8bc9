"""The phase speeds of surface, internal and Rossby waves."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .lab import BETA, Check, Lab, gravest_wave, middle_row


def phase_speed(axes: Axes, name: str, field: xr.DataArray, length: float, theory: float, share: float) -> Check:
    """Fits a line to a crest's position, and allows it that share of the theory's speed."""
    wave = gravest_wave(field.squeeze(), str(field.dims[-1]))
    phase = np.unwrap(np.angle(wave))
    distance = (phase[0] - phase) * length / (2 * np.pi)
    hours = field.time / 3600
    axes.plot(hours, theory * field.time / 1e3, "k", label="Theory")
    axes.plot(hours, distance / 1e3, ".", label="Model")
    axes.set(title=name, xlabel="Hours", ylabel="A crest's way east, km")
    axes.legend()
    return Check(f"{name}, m/s", np.polyfit(field.time, distance, 1)[0], theory, share * abs(theory))


def surface(lab: Lab, axes: Axes) -> Check:
    result = lab.run("surface-wave", changes=lab.if_small({"grid.size": "32x1x1"}))
    length, speed, step = 1e6, np.sqrt(10 * 1000), 50
    k_dx = 2 * np.pi / result.sizes["lon_c"]
    omega_dt = 2 * np.pi * speed / length * step
    return phase_speed(axes, "Surface wave", result.eta, length, speed, 2 * (k_dx**2 + omega_dt**2) / 24)


def internal(lab: Lab, axes: Axes) -> Check:
    nx, nz = (32, 16) if lab.small else (64, 32)
    result = lab.run("internal-wave", changes={"grid.size": f"{nx}x1x{nz}"})
    length, speed = 1e5, 0.003 * 1000 / np.pi
    truncation = (2 * np.pi / nx) ** 2 / 24 + (np.pi / nz) ** 2 / 12
    return phase_speed(axes, "Internal wave", result.u, length, speed, 2 * truncation)


def rossby(lab: Lab, axes: Axes) -> Check:
    result = lab.run("rossby-wave", changes=lab.if_small({"grid.size": "32x16x1", "time.step": "2h"}))
    length = 2e6
    k = 2 * np.pi / length  # the same across the channel as along it
    k_dx = 2 * np.pi / result.sizes["lon_c"]
    return phase_speed(axes, "Rossby wave", middle_row(result.v), length, -BETA / (2 * k**2), 2 * k_dx**2 / 4)


def run(lab: Lab, figure: Figure) -> list[Check]:
    return [wave(lab, axes) for wave, axes in zip([surface, internal, rossby], figure.subplots(1, 3), strict=True)]
