"""What every experiment needs: a way to run the settings files of validation/, and a way to state a result."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import xarray as xr

SETTINGS = Path(__file__).resolve().parents[2] / "validation"
METRES_PER_DEGREE = 1e6  # on the large planet that stands in for a plane
DAY = 86400
BETA = 2e-11  # m-1 s-1, at that planet's equator where it turns


@dataclass(frozen=True)
class Check:
    """A result beside its expected value. One without a tolerance is only reported."""

    name: str
    value: float
    expected: float
    tolerance: float | None

    @property
    def holds(self) -> bool:
        if self.tolerance is None:
            return bool(np.isfinite(self.value))
        return bool(abs(self.value - self.expected) <= self.tolerance)


@dataclass(frozen=True)
class Lab:
    program: str
    folder: Path
    small: bool = False
    reuse: bool = False

    def run(self, settings: str, variant: str = "", changes: dict[str, object] | None = None) -> xr.Dataset:
        """Runs validation/SETTINGS.toml with those changes, and returns its stream `result`."""
        output = self.output(settings, variant)
        if not self.reuse:
            command = [self.program, str(SETTINGS / f"{settings}.toml"), f"--output={output}", "--overwrite"]
            command += [f"--set={key}={value}" for key, value in (changes or {}).items()]
            subprocess.run(command, check=True, capture_output=True, text=True)
        return self.read(settings, variant, "result")

    def read(self, settings: str, variant: str, stream: str) -> xr.Dataset:
        """With time in seconds."""
        return xr.load_dataset(self.output(settings, variant) / f"{stream}.nc", engine="scipy", decode_times=False)

    def output(self, settings: str, variant: str) -> Path:
        return self.folder / ("small" if self.small else "full") / settings / variant

    def if_small(self, changes: dict[str, object]) -> dict[str, object]:
        return changes if self.small else {}


def middle_row(field: xr.DataArray) -> xr.DataArray:
    """Of a field on south faces."""
    return field.sel(lat_f=0, method="nearest")


def gravest_wave(field: xr.DataArray, along: str) -> xr.DataArray:
    """The complex amplitude of the longest wave that fits a periodic dimension."""
    cells = field.sizes[along]
    return 2 * (field * xr.DataArray(np.exp(-2j * np.pi * np.arange(cells) / cells), dims=along)).mean(along)
