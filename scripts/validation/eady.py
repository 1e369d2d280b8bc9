"""The growth rate of baroclinic instability, against Eady's theory."""

import numpy as np
from matplotlib.figure import Figure

from .lab import DAY, Check, Lab, gravest_wave, middle_row

F, N, SHEAR, DEPTH = 1e-4, 5e-3, 5e-4, 1000
LENGTH, WIDTH = 200e3, 400e3


def eady_growth_rate() -> float:
    """In s-1, of the gravest mode of the channel."""
    k = 2 * np.pi / LENGTH
    half_mu = np.hypot(k, np.pi / WIDTH) * N * DEPTH / F / 2
    root = np.sqrt((1 / np.tanh(half_mu) - half_mu) * (half_mu - np.tanh(half_mu)))
    return float(k * SHEAR * DEPTH * root / (2 * half_mu))


def run(lab: Lab, figure: Figure) -> list[Check]:
    result = lab.run("eady", changes=lab.if_small({"grid.size": "24x8x8", "time.step": "15min"}))
    v = middle_row(result.v)[1:]  # it starts at 0
    days = v.time.values / DAY
    amplitude = np.sqrt((abs(gravest_wave(v, "lon_c")) ** 2).mean("z_c").values)
    late = days >= days[-1] / 2  # by when the decaying mode has gone
    rate, theory = np.polyfit(days[late], np.log(amplitude[late]), 1)[0], eady_growth_rate() * DAY

    growth, section = figure.subplots(1, 2)
    growth.semilogy(days, amplitude[late][0] * np.exp(theory * (days - days[late][0])), "k", label="Eady's rate")
    growth.semilogy(days, amplitude, ".", label="Model")
    growth.set(xlabel="Days", ylabel="Amplitude of v, m/s")
    growth.legend()
    section.contourf(v.lon_c * 1e3, v.z_c, v[-1], 12, cmap="RdBu_r")
    section.set(title="v at the end, along the middle", xlabel="x, km", ylabel="z, m")

    truncation = (2 * np.pi / v.sizes["lon_c"]) ** 2 / 6 + 1 / v.sizes["z_c"] ** 2
    ageostrophy = (SHEAR / N) ** 2 / 2
    return [Check("Growth rate, per day", rate, theory, 2 * (truncation + ageostrophy) * theory)]
