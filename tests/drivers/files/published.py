"""Small files in the shapes of published ones, and short runs that show what was read from them."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from conftest import attempt, load

RADIUS = 6.371e6
UNITS = {"lon": "degrees_east", "lat": "degrees_north", "depth": "m"}
GLOBE = {"lat": np.arange(-75.0, 80, 30), "lon": np.arange(15.0, 360, 30)}
CONSERVATIVE = {"units": "degC", "standard_name": "sea_water_conservative_temperature"}
ABSOLUTE = {"units": "g kg-1", "standard_name": "sea_water_absolute_salinity"}
CALM = {"fields.T.initial": 15, "fields.S.initial": 35}
TILES = {"run.partition": "3x1", "run.join_tiles": "false"}

Values = float | np.ndarray | Callable[..., np.ndarray]
Settings = dict[str, object]


@pytest.fixture(autouse=True)
def in_scratch(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """A module that imports this runs each of its tests in an empty folder."""
    monkeypatch.chdir(tmp_path)


def maps(axes: dict[str, Sequence[float]], since: str = "", **variables: tuple[Values, dict]) -> xr.Dataset:
    """Each variable is its values, or a function of the axes by name, and its attributes."""
    grids = dict(zip(axes, np.meshgrid(*axes.values(), indexing="ij"), strict=True))
    zeros = np.zeros([len(points) for points in axes.values()])
    return xr.Dataset(
        {
            name: (list(axes), (values(**grids) if callable(values) else values) + zeros, attrs)
            for name, (values, attrs) in variables.items()
        },
        {name: (name, np.asarray(points, float), {"units": UNITS.get(name, since)}) for name, points in axes.items()},
    )


def with_bounds(data: xr.Dataset, before: float, after: float) -> xr.Dataset:
    data["time"].attrs["bounds"] = "time_bnds"
    return data.assign(time_bnds=(("time", "bnds"), data["time"].values[:, None] + [-before, after]))


def write(data: xr.Dataset, path: Path | str) -> str:
    Path(path).parent.mkdir(exist_ok=True)
    data.to_netcdf(path)
    return str(path)


def source(data: xr.Dataset, name: str, options: str = "") -> str:
    """The value of a setting that takes one of the variables."""
    return f"{{file = '{write(data, f'{name}.nc')}', variable = '{name}'{options and ', ' + options}}}"


def box(west: float, east: float, south: float, north: float) -> Settings:
    return {"grid.west": west, "grid.east": east, "grid.south": south, "grid.north": north}


def summary(*arguments: object, settings: Settings | None = None) -> str:
    """Without the line breaks of long notes."""
    outcome = attempt(*arguments, settings=settings)
    assert outcome.returncode == 0, outcome.stderr
    return " ".join(outcome.stdout.split())


def start(*arguments: object, settings: Settings | None = None) -> xr.Dataset:
    """The initial state, with the run's summary as an attribute."""
    text = summary(*arguments, "--steps", 0, "--save", "start.nc", "--overwrite", settings=settings)
    return load(Path("start.nc")).assign_attrs(summary=text)


def record(fields: str, *arguments: object, settings: Settings, every: str = "") -> xr.Dataset:
    """A stream of every step, or of every so often, with the run's summary as an attribute."""
    schedule = {"streams.record.every": every} if every else {"streams.record.every_steps": 1}
    stream = {"streams.record.fields": fields, "streams.record.precision": "f64", **schedule}
    text = summary(*arguments, "--output", "recorded", "--overwrite", settings=settings | stream)
    return load(Path("recorded/record.nc")).assign_attrs(summary=text)


def refusal(*arguments: object, settings: Settings | None = None) -> str:
    outcome = attempt(*arguments, settings=settings)
    assert outcome.returncode == 2, outcome.stdout + outcome.stderr
    assert "ms/step" not in outcome.stdout
    return " ".join(outcome.stderr.split())


def plain_case(size: str = "12x6x2") -> str:
    """An ocean at rest with TEOS-10, and every other default."""
    Path("plain.toml").write_text(f'grid.size = "{size}"\n')
    return "plain.toml"


def cell_areas(data: xr.Dataset) -> xr.DataArray:
    dlon, dlat = (np.radians(abs(float(data[name][1] - data[name][0]))) for name in ("lon", "lat"))
    return RADIUS**2 * dlon * 2 * np.sin(dlat / 2) * np.cos(np.radians(data["lat"])) + 0 * data["lon"]
