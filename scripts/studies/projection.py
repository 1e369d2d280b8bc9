"""Models of weak and strong scaling, from measured tiles. docs/clusters.md states its assumptions."""

import math
from dataclasses import dataclass, replace

from . import UsageError
from .jobs import Report
from .study import counts, squarest
from .table import Row, markdown

COLUMNS = {
    "gpus": ("GPUs", ",d"),
    "partition": ("Partition", ""),
    "megabytes": ("MB sent a step", ".1f"),
    "ms_per_step": ("ms a step", ".2f"),
    "efficiency": ("Efficiency", ".1%"),
    "efficiency_without_overlap": ("With no overlap", ".1%"),
}


@dataclass(frozen=True)
class Network:
    latency: float  # [s] of a message
    bandwidth: float  # [bytes/s] out of one GPU, and as much into it


@dataclass(frozen=True)
class Exchange:
    calls: float  # a step
    bytes_per_edge_cell: float
    packing_per_edge_cell: float  # [s] for one pass over the halo
    overlap: float  # [s] of one tile's kernels that run beside it


@dataclass(frozen=True)
class Tile:
    nx: float
    ny: float
    compute: float  # [s] a step, without halos
    exchanges: list[Exchange]

    @property
    def columns(self) -> float:
        return self.nx * self.ny


def measured_tile(report: Report) -> Tile:
    """Takes the domain to be periodic in x, with walls in y."""
    nx, ny, _ = counts(report["size"])
    columns, rows = counts(report["partition"])
    ranks, halo = report["ranks"], report["halo"]
    tiles_per_rank = columns * rows / ranks
    joined = report.get("joined_tiles", report["tiles"])
    if joined not in (1, report["tiles"]):
        raise UsageError("the run joined some of its tiles; measure it with --set run.join_tiles=false")
    edge_cells = 2 * ny if joined == 1 else 2 * columns * ny + 2 * (rows - 1) * nx
    exchanges = []
    for exchange in halo["exchanges"]:
        moved = exchange["bytes_sent"] + exchange["bytes_copied"]
        if moved > 0:
            passes = 1 + exchange["bytes_sent"] / moved  # what is sent is packed and then unpacked
            packing = exchange["packing_ms"] / 1e3 * ranks / edge_cells / passes
            overlap = exchange["overlap_ms"] / 1e3 / tiles_per_rank
            exchanges.append(Exchange(exchange["calls_per_step"], moved / edge_cells, packing, overlap))
    compute = report["ms_per_step"] - halo["packing_ms_per_step"]["mean"] - halo["waiting_ms_per_step"]["mean"]
    return Tile(nx / columns, ny / rows, compute / 1e3 / tiles_per_rank, exchanges)


def _remote_edge(tile: Tile, gpus: int) -> float:
    """The cells along the busiest rank's edges with other ranks."""
    columns, rows = squarest(gpus)
    return (2 * tile.ny if columns > 1 else 0) + min(rows - 1, 2) * tile.nx


def step_seconds(tile: Tile, network: Network, gpus: int, *, overlap: bool) -> float:
    columns, rows = squarest(gpus)
    remote = _remote_edge(tile, gpus)
    local = 2 * tile.ny if columns == 1 else 0
    neighbours = min(columns, 3) * min(rows, 3) - 1
    packing = travel = exposed = 0.0
    for exchange in tile.exchanges:
        seconds = neighbours * network.latency + exchange.bytes_per_edge_cell * remote / network.bandwidth
        packing += exchange.calls * exchange.packing_per_edge_cell * (local + 2 * remote)
        travel += exchange.calls * seconds
        exposed += exchange.calls * max(seconds - exchange.overlap, 0)
    # Exchanges that hide behind the same kernels share the link, so a step is never shorter than all its messages.
    return packing + (max(tile.compute + exposed, travel) if overlap else tile.compute + travel)


def _row(tile: Tile, network: Network, gpus: int, ideal_seconds: float) -> Row:
    edge_bytes = sum(exchange.calls * exchange.bytes_per_edge_cell for exchange in tile.exchanges)
    seconds = step_seconds(tile, network, gpus, overlap=True)
    return {
        "gpus": gpus,
        "partition": "x".join(map(str, squarest(gpus))),
        "megabytes": edge_bytes * _remote_edge(tile, gpus) / 1e6,
        "ms_per_step": seconds * 1e3,
        "efficiency": ideal_seconds / seconds,
        "efficiency_without_overlap": ideal_seconds / step_seconds(tile, network, gpus, overlap=False),
    }


def project(tile: Tile, network: Network, gpu_counts: list[int]) -> list[Row]:
    alone = step_seconds(tile, network, 1, overlap=True)
    return [_row(tile, network, gpus, alone) for gpus in gpu_counts]


def tile_between(measured: list[Tile], nx: float, ny: float) -> Tile | None:
    """Its time follows a power of its columns between the two measured tiles around it. None if there are not two."""
    columns = nx * ny
    smaller = max((tile for tile in measured if tile.columns <= columns), key=lambda tile: tile.columns, default=None)
    larger = min((tile for tile in measured if tile.columns >= columns), key=lambda tile: tile.columns, default=None)
    if smaller is None or larger is None:
        return None
    span = math.log(larger.columns / smaller.columns)
    growth = (larger.compute / smaller.compute) ** (math.log(columns / smaller.columns) / span if span else 0)
    exchanges = [replace(exchange, overlap=exchange.overlap * growth) for exchange in smaller.exchanges]
    return Tile(nx, ny, smaller.compute * growth, exchanges)


def project_strong(measured: list[Tile], network: Network, gpu_counts: list[int]) -> list[Row]:
    """The largest tile is shared out. Counts that would make tiles smaller than any that was measured are left out."""
    whole = max(measured, key=lambda tile: tile.columns)
    alone = step_seconds(whole, network, 1, overlap=True)
    rows = []
    for gpus in gpu_counts:
        along_x, along_y = squarest(gpus)
        if tile := tile_between(measured, whole.nx / along_x, whole.ny / along_y):
            rows.append(_row(tile, network, gpus, alone / gpus))
    return rows


def describe(reports: list[Report], network: Network, gpu_counts: list[int]) -> str:
    """Weak scaling from one report, and strong scaling from several."""
    kinds = {(report["case"], report["precision"], report["backend"], counts(report["size"])[2]) for report in reports}
    if len(kinds) > 1:
        raise UsageError("the reports must be of one case, precision, backend and number of levels")
    case, precision, backend, _ = kinds.pop()
    tiles = [measured_tile(report) for report in reports]
    largest = max(tiles, key=lambda tile: tile.columns)
    is_weak = len(tiles) == 1
    rows = project(largest, network, gpu_counts) if is_weak else project_strong(tiles, network, gpu_counts)
    return (
        f"A model, not a measurement: {'weak' if is_weak else 'strong'} scaling of {case} ({precision}, {backend}) "
        f"with {largest.nx:.0f}x{largest.ny:.0f} columns {'a GPU' if is_weak else 'in all'},\n"
        f"{network.latency * 1e6:g} us a message and {network.bandwidth / 1e9:g} GB/s a GPU.\n\n"
        + markdown(rows, COLUMNS)
    )
