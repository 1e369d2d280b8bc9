"""A balanced jet, which is an exact steady solution."""

import numpy as np
from matplotlib.figure import Figure

from .lab import DAY, METRES_PER_DEGREE, Check, Lab

SPEED, WIDTH = 0.5, 200e3
F, GRAVITY, DEPTH = 1e-4, 10, 1000


def run(lab: Lab, figure: Figure) -> list[Check]:
    u = lab.run("jet", changes=lab.if_small({"grid.size": "1x32x4", "time.duration": "3d"})).u.isel(lon_f=0)
    drift = abs(u - u.isel(time=0)).max(["z_c", "lat_c"]) / SPEED
    across = (np.pi / u.sizes["lat_c"]) ** 2 / 12
    # Pressure counts half a level of water above the surface. The surface takes up that force, but for this share.
    half_level = (F * WIDTH / np.pi) ** 2 / (GRAVITY * DEPTH) / (2 * u.sizes["z_c"])

    profile, history = figure.subplots(1, 2)
    y = u.lat_c * METRES_PER_DEGREE / 1e3
    profile.plot(y, u.isel(time=0, z_c=-1), "k", label="Start")
    profile.plot(y, u.isel(time=-1, z_c=-1), ".", label="End")
    profile.set(xlabel="y, km", ylabel="u in the top level, m/s")
    profile.legend()
    history.plot(u.time / DAY, drift)
    history.set(xlabel="Days", ylabel="Largest change of u, over 0.5 m/s")
    return [Check("Largest change of u, over the jet's speed", float(drift.max()), 0, 2 * (across + half_level))]
