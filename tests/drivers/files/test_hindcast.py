"""Series of files, and the atmosphere as ERA5 and JRA55-do publish it."""

import re
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from conftest import ROOT, command, launch, load, run
from published import (
    CALM,
    GLOBE,
    TILES,
    in_scratch,  # noqa: F401
    maps,
    plain_case,
    record,
    refusal,
    source,
    summary,
    with_bounds,
    write,
)
from test_reading import clean

STEADY_AIR = CALM | {"atmosphere.temperature": 15, "atmosphere.relative_humidity": 0.8, "atmosphere.longwave": 350}
FLUXES = "wind_stress_x,sensible_heat_flux,latent_heat_flux,shortwave_flux,net_heat_flux,net_precipitation"
SUN = {"units": "W m-2"}

# name: (units, mean, whether it is a mean over its interval, hours between records)
JRA55_DO = {
    "uas": ("m s-1", 6, False, 3),
    "vas": ("m s-1", -2, False, 3),
    "tas": ("K", 285, False, 3),
    "huss": ("1", 0.006, False, 3),
    "psl": ("Pa", 101000, False, 3),
    "rsds": ("W m-2", 180, True, 3),
    "rlds": ("W m-2", 320, True, 3),
    "prra": ("kg m-2 s-1", 3e-5, True, 3),
    "prsn": ("kg m-2 s-1", 1e-5, True, 3),
    "friver": ("kg m-2 s-1", 2e-6, True, 24),
    "licalvf": ("kg m-2 s-1", 1e-7, True, 24),
}
ERA5 = {
    "u10": ("m s**-1", 6),
    "v10": ("m s**-1", -2),
    "t2m": ("K", 285),
    "d2m": ("K", 280),
    "msl": ("Pa", 101000),
    "ssrd": ("J m**-2", 180 * 3600),
    "strd": ("J m**-2", 320 * 3600),
    "tp": ("m", 4e-8 * 3600),
    "sf": ("m of water equivalent", 1e-8 * 3600),
}
SAME_WEATHER = {
    "atmosphere.eastward_wind": 6,
    "atmosphere.northward_wind": -2,
    "atmosphere.temperature": 285 - 273.15,
    "atmosphere.pressure": 101000,
    "atmosphere.shortwave": 180,
    "atmosphere.longwave": 320,
    "atmosphere.precipitation": 4e-5,
}


def write_jra55_do(year: int, days: int = 365, wobble: float = 0.01) -> None:
    first = (np.datetime64(f"{year}-01-01") - np.datetime64("1900-01-01")).astype(int)
    random = np.random.default_rng(year)
    for name, (units, mean, is_mean, hours) in JRA55_DO.items():
        time = first + np.arange(is_mean * hours / 2, 24 * days, hours) / 24
        attributes = {"units": units, "cell_methods": f"area: mean time: {'mean' if is_mean else 'point'}"}
        values = mean * (1 + wobble * random.uniform(-1, 1, (len(time), 1, 1)))
        data = maps({"time": time, **GLOBE}, "days since 1900-01-01 00:00:00", **{name: (values, attributes)})
        data["time"].attrs["calendar"] = "gregorian"
        if name in ("uas", "vas", "tas", "huss"):
            data = data.assign_coords(height=((), 10.0, {"units": "m", "positive": "up", "standard_name": "height"}))
        data = with_bounds(data, hours / 48, hours / 48) if is_mean else data
        write(data, f"jra55-do/{name}_input4MIPs_{year}.nc")


def era5(hours: np.ndarray) -> xr.Dataset:
    axes = {"time": 1577836800 + 3600 * hours, "lat": np.arange(90.0, -91, -30), "lon": np.arange(0.0, 360, 30)}
    step = {True: "accum", False: "instant"}
    variables = {
        name: (mean, {"units": units, "GRIB_stepType": step[name in ("ssrd", "strd", "tp", "sf")]})
        for name, (units, mean) in ERA5.items()
    }
    data = maps(axes, "seconds since 1970-01-01", **variables)
    data["time"].attrs["calendar"] = "proleptic_gregorian"
    return data.rename(time="valid_time", lat="latitude", lon="longitude").assign_coords(number=0)


def settings_in_manual(name: str) -> str:
    text = re.search(rf"```toml\n(# {name}.*?)```", (ROOT / "docs" / "hindcast.md").read_text(), re.DOTALL)[1]
    assert len(text.splitlines()) < 25
    Path(name).write_text(text)
    return name


def test_two_years_of_jra55_do_run_and_resume_across_the_change_of_files() -> None:
    for year in (1958, 1959):
        write_jra55_do(year)
    arguments = (settings_in_manual("jra55-do.toml"), "--input", write(clean(), "ocean.nc"), "--dt", "2h")
    text = summary(*arguments, "--output", "straight")
    assert "1958-01-01" in text
    assert load(Path("straight/annual.nc"))["time_bounds"].values.tolist() == [
        [0, 365 * 86400],
        [365 * 86400, 730 * 86400],
    ]
    assert "has records from 1958-01-01 00:00:00 to 1960-01-01" in refusal(*arguments, "--duration", "2y6h")

    new_year = {"time.start": "1958-12-29", "time.duration": "6d"}
    expected = run(*arguments, settings=new_year)
    run(*arguments, "--output", "resumed", "--duration", "2d22h", settings=new_year)
    run(*arguments, "--output", "resumed", "--restart", "latest", "--duration", "4d", settings=new_year | TILES)
    for file in Path("jra55-do").glob("*1958.nc"):
        file.unlink()
    assert run(*arguments, "--output", "resumed", "--restart", "latest", settings=new_year) == expected


def test_a_month_of_era5_runs() -> None:
    data = era5(np.arange(31 * 24))
    for kind, names in (("instant", list(ERA5)[:5]), ("accum", list(ERA5)[5:])):
        write(data[names], f"era5/2020-01-{kind}.nc")
    text = summary(settings_in_manual("era5.toml"), "--input", write(clean(), "ocean.nc"), "--dt", "2h")
    assert "2020-01-01" in text
    assert "totals divided by their 60 min" in text


def fluxes(*arguments: object, settings: dict) -> xr.Dataset:
    found = record(FLUXES, plain_case(), "--steps", 1, "--dt", 60, *arguments, settings=CALM | settings)
    return found.isel(time=1, drop=True)


def test_input_finds_jra55_do_with_its_heights_and_snow() -> None:
    write_jra55_do(1958, days=2, wobble=0)
    found = fluxes("--input", "jra55-do/*.nc", settings={})
    right = SAME_WEATHER | {"atmosphere.specific_humidity": 0.006, "atmosphere.air_height": 10}
    xr.testing.assert_allclose(found, fluxes(settings=right), rtol=1e-6, atol=0)
    assert "at a height of 10 m" in found.summary
    lower = fluxes("--input", "jra55-do/*.nc", settings={"atmosphere.air_height": 2})
    assert "though its file says 10 m" in lower.summary
    assert abs(lower["latent_heat_flux"] - found["latent_heat_flux"]).min() > 1


def test_heights_alone_start_no_atmosphere() -> None:
    heights = {"atmosphere.wind_height": 10, "atmosphere.air_height": 2}
    assert run(plain_case(), "--steps", 1, settings=heights) == run(plain_case(), "--steps", 1)


def test_input_finds_era5_with_its_dew_point_and_totals() -> None:
    vapour = 611.21 * np.exp(17.502 * 6.85 / (240.97 + 6.85))
    right = fluxes(settings=SAME_WEATHER | {"atmosphere.specific_humidity": 0.622 * vapour / (101000 - 0.378 * vapour)})
    xr.testing.assert_allclose(
        fluxes("--input", write(era5(np.arange(3)), "era5.nc"), settings={}), right, rtol=1e-9, atol=0
    )

    sparse = ("--input", write(era5(np.arange(0, 18, 6)), "sparse.nc"))
    assert "accumulation must be set" in refusal(plain_case(), *sparse)
    hourly = {f"atmosphere.{name}.accumulation": "1h" for name in ("shortwave", "longwave", "precipitation")}
    xr.testing.assert_allclose(fluxes(*sparse, settings=hourly), right, rtol=1e-9, atol=0)
    relabelled = {"atmosphere.shortwave.units": "W m-2", "time.steps": 1}
    assert "Check its units" in refusal(plain_case(), "--input", "era5.nc", settings=relabelled)
    dark = write(era5(np.arange(3)).drop_vars("ssrd"), "dark.nc")
    assert "atmosphere.shortwave is in no file" in refusal(plain_case(), "--input", dark)


def test_an_atmosphere_that_is_found_replaces_the_fluxes_of_a_case() -> None:
    inputs = ("--input", write(clean(), "ocean.nc"), "--input", write(era5(np.arange(3)), "era5.nc"))
    text = summary("global", *inputs, "--steps", 1, "--dt", 60)
    assert "sss from" in text
    assert not re.search(r"(qnet|taux|emp|sst) from", text)


def test_a_dew_point_displaces_a_cases_humidity_and_rain_may_be_a_depth() -> None:
    write(
        maps(GLOBE, rain=(8.64, {"units": "mm/day"}), dew=(280, {"units": "K"}), air=(1013.25, {"units": "mb"})),
        "air.nc",
    )
    arguments = ("climate", "--size", "48x24x2", "--steps", 1, "--dt", 60)
    named = {"atmosphere.precipitation.variable": "rain", "atmosphere.pressure.variable": "air"}
    found = record(FLUXES, *arguments, "--input", "air.nc", settings=named | {"atmosphere.dew_point.variable": "dew"})
    right = record(FLUXES, *arguments, settings={"atmosphere.precipitation": 1e-4, "atmosphere.dew_point": 6.85})
    xr.testing.assert_allclose(found, right, rtol=1e-9, atol=1e-18)
    wrong = {"atmosphere.relative_humidity.variable": "dew"}
    assert "atmosphere.dew_point" in refusal(*arguments, "--input", "air.nc", settings=wrong)


def sunlight(settings: dict, *arguments: object, every: str = "") -> np.ndarray:
    found = record(
        "shortwave_flux",
        plain_case("6x6x1"),
        *arguments,
        every=every,
        settings=STEADY_AIR | {"atmosphere.albedo": 0} | settings,
    )
    return found["shortwave_flux"].values[:, 2, 2]


@pytest.mark.parametrize("start", ["2000-02-28", "2000-07-01", "2003-12-31"])
def test_a_repeated_year_keeps_its_noon(start: str) -> None:
    noon = maps(
        {"time": np.arange(0, 365 * 24, 3), **GLOBE},
        "hours since 1990-01-01",
        sw=(lambda time, **_: 800.0 * (time % 24 == 12), SUN),
    )
    settings = {"atmosphere.shortwave": source(noon, "sw", "repeat = true"), "time.start": start}
    found = sunlight(settings, "--duration", "3d", "--dt", "1h", every="3h")
    np.testing.assert_allclose(found[:24], [0, 0, 0, 0, 800, 0, 0, 0] * 3, atol=1e-9)


def write_days(days: range) -> list[str]:
    """Sunlight of 1 W m-2 for each day since the first."""

    def one_day(day: int) -> xr.Dataset:
        return maps({"time": [day, day + 0.5], **GLOBE}, "days since 1958-01", sw=(lambda time, **_: time, SUN))

    return [write(one_day(day), f"days/{day}.nc") for day in days]


def test_a_list_a_glob_and_repeated_inputs_are_one_series() -> None:
    files = write_days(range(12))
    inputs = [word for file in reversed(files) for word in ("--input", file)]
    for arguments, file in (
        ((), {"atmosphere.shortwave.file": "days/*.nc"}),
        ((), {"atmosphere.shortwave.file": files}),
        ((), {"atmosphere.shortwave.file": f"[{','.join(files)}]"}),
        (inputs, {}),
    ):
        found = sunlight(
            {"atmosphere.shortwave.variable": "sw"} | file, *arguments, "--duration", "11d", "--dt", "3h", every="6h"
        )
        np.testing.assert_allclose(found, np.arange(0, 11.1, 0.25), atol=1e-9)


def test_a_missing_or_overlapping_file_is_refused() -> None:
    Path(write_days(range(4))[2]).unlink()
    settings = STEADY_AIR | {"atmosphere.shortwave": "{variable = 'sw', file = 'days/*.nc'}"}
    assert "sw, with 2 more files, has no records between 1958-01-02 12:00:00 and 1958-01-04" in refusal(
        plain_case(), "--duration", "3d", settings=settings
    )
    run(plain_case(), "--duration", "1d", settings=settings)
    write(load(Path("days/0.nc")), "days/again.nc")
    assert "both have records" in refusal(plain_case(), "--duration", "1d", settings=settings)


@pytest.mark.parametrize("ranks", [1, 2])
@pytest.mark.parametrize("key", ["atmosphere.shortwave", "surface.heat_flux", "fields.T.restoring.target"])
def test_an_impossible_record_ends_the_run_at_a_checkpoint(key: str, ranks: int) -> None:
    """The value lies at one point, under the second rank. With a step of 18 h, some steps pass two records."""

    def write_series(spike: float) -> None:
        attributes = {"units": "degC"} if key.startswith("fields") else {"units": "W m-2", "positive": "down"}
        for day in range(4):
            data = maps({"time": [day, day + 0.5], **GLOBE}, "days since 1958-01", x=(10.0 + day, attributes))
            data["x"][1, 3, 9] += spike * (day == 2)
            write(data, f"days/{day}.nc")

    others = {"fields.T.restoring.velocity": 1e-5} if key.startswith("fields") else {}
    settings = STEADY_AIR | others | {key: "{variable = 'x', file = 'days/*.nc'}", "run.partition": "2x1"}
    case = (plain_case("12x6x1"), "--steps", 4, "--dt", "18h", "--set", "planet.rotation_rate=0")
    write_series(1e6)
    outcome = launch("mpiexec", "-n", ranks, *command(*case, "--output", "run", settings=settings))
    assert (outcome.returncode, outcome.stderr.count(f"2.nc: x, in record 2, as {key} has values")) == (1, 1)
    assert [path.name for path in Path("run").glob("checkpoint*")] == ["checkpoint_000000000002.nc"]
    write_series(0)
    assert run(*case, "--output", "run", "--restart", "latest", settings=settings) == run(*case, settings=settings)


def test_a_folder_or_a_file_without_its_variable_is_refused_with_the_cause() -> None:
    write_days(range(1))
    assert "days: this is a folder" in refusal(plain_case(), "--input", "days")
    assert 'Set surface.runoff.variable to one of ["sw"]' in refusal(
        plain_case(), settings={"surface.runoff.file": "days/0.nc"}
    )


def test_a_restart_counts_the_files_that_the_settings_name() -> None:
    write_days(range(2))
    bottom = write(maps(GLOBE, bottom_height=(-3000, {"units": "m"})), "bottom.nc")
    settings = STEADY_AIR | {"atmosphere.shortwave": "{variable = 'sw', file = 'days/*.nc'}"}
    job = (plain_case(), "--input", bottom, "--dt", 600, "--output", "run", "--restart", "latest")
    run(*job, "--steps", 1, settings=settings)
    write_days(range(2, 3))
    assert re.search(
        "the input was .* and 2 more .* and is .* and 3 more", summary(*job, "--steps", 2, settings=settings)
    )


def test_many_files_need_few_open_at_once() -> None:
    write_days(range(100))
    settings = STEADY_AIR | {"atmosphere.shortwave.variable": "sw"}
    words = command(plain_case("6x6x1"), "--input", "days/*.nc", "--duration", "99d", "--dt", "3h", settings=settings)
    subprocess.run(words, check=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (48, 48)))


@pytest.mark.parametrize("stamp", [0, 0.5, 1])
def test_means_cover_their_own_intervals(stamp: float) -> None:
    data = maps(
        {"time": 2 * (np.arange(3) + stamp), **GLOBE},
        "days since 1958-01-01",
        sw=(np.array([100, 200, 400])[:, None, None], SUN),
    )
    settings = {"atmosphere.shortwave": source(with_bounds(data, 2 * stamp, 2 - 2 * stamp), "sw")}
    found = sunlight(settings, "--duration", "6d", "--dt", "3h", every="1d")
    np.testing.assert_allclose(found, [100, 100, 150, 200, 300, 400, 400])


def test_fluxes_with_records_of_their_own_add_up() -> None:
    def water(name: str, step: float, options: str = "") -> str:
        axes = {"time": np.arange(0, 6.1, step), **GLOBE}
        return source(
            maps(
                axes, "hours since 2000-01-01", **{name: (lambda time, **_: 1e-7 * (time == step), {"units": "m s-1"})}
            ),
            name,
            options,
        )

    def salt(settings: dict) -> np.ndarray:
        found = record(
            "salt_budget",
            plain_case(),
            "--duration",
            "6h",
            "--dt",
            1200,
            settings=CALM | {"time.stepper": "rk3"} | settings,
        )
        return found["salt_surface_flux"].values

    rain, river = (
        {"surface.freshwater_flux": water("rain", 2, "positive = 'down'")},
        {"surface.runoff": water("river", 3)},
    )
    np.testing.assert_allclose(salt(rain | river), salt(rain) + salt(river), rtol=1e-4)


@pytest.mark.parametrize(
    ("calendar", "duration", "days"), [("standard", "1y", 366), ("360_day", "1y1d", 361), ("standard", "365d", 365)]
)
def test_whole_years_are_the_calendars(calendar: str, duration: str, days: int) -> None:
    settings = CALM | {"time.calendar": calendar, "planet.rotation_rate": 0, "grid.depth": 1}
    found = record("volume", plain_case("6x6x1"), "--duration", duration, "--dt", "1d", settings=settings)
    assert found["time"][-1] == days * 86400


def test_a_cases_variables_may_come_as_yearly_files() -> None:
    inputs = []
    for year, upward in ((1958, 10.0), (1959, 30.0)):
        data = clean().assign(qnet=lambda data, upward=upward: xr.full_like(data["qnet"], upward))
        data["time"].attrs["units"] = f"days since {year}-01-01"
        inputs += ["--input", write(data, f"{year}.nc")]
    for date, upward in (("1958-07-01", 10), ("1959-01-01", 20), ("1959-07-01", 30)):
        found = record("heat_budget,eta", "global", *inputs, "--steps", 1, "--dt", 1, settings={"time.start": date})
        area = found["area_cc"].where(found["eta"][0].notnull()).sum()
        assert found["heat_surface_flux"][1] / area == pytest.approx(-upward, rel=1e-6)


def test_the_usual_units_need_no_database(monkeypatch: pytest.MonkeyPatch) -> None:
    write_jra55_do(1958, days=2)
    arguments = ("global", "--input", write(clean(), "ocean.nc"), "--steps", 2)
    weathers = ((), ("--input", "jra55-do/*.nc"), ("--input", write(era5(np.arange(24)), "era5.nc")))
    expected = [run(*arguments, *weather) for weather in weathers]
    monkeypatch.setenv("UDUNITS2_XML_PATH", "nowhere.xml")
    assert [run(*arguments, *weather) for weather in weathers] == expected
    assert "UDUNITS2_XML_PATH" in refusal(*arguments, settings={"surface.stress_x.units": "dyne/cm^2"})
