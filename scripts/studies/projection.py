"""A model of weak scaling, from one measured run. docs/clusters.md states its assumptions."""

from dataclasses import dataclass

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


def measured_tile(report: Report) -> Tile:
    """Takes the domain to be periodic in x, with walls in y."""
    nx, ny, _ = counts(report["size"])
    columns, rows = counts(report["partition"])
    ranks, halo = report["ranks"], report["halo"]
    tiles_per_rank = columns * rows / ranks
    edge_cells = 2 * columns * ny + 2 * (rows - 1) * nx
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


def project(tile: Tile, network: Network, gpu_counts: list[int]) -> list[Row]:
    alone = step_seconds(tile, network, 1, overlap=True)
    edge_bytes = sum(exchange.calls * exchange.bytes_per_edge_cell for exchange in tile.exchanges)
    rows = []
    for gpus in gpu_counts:
        seconds = step_seconds(tile, network, gpus, overlap=True)
        rows.append(
            {
                "gpus": gpus,
                "partition": "x".join(map(str, squarest(gpus))),
                "megabytes": edge_bytes * _remote_edge(tile, gpus) / 1e6,
                "ms_per_step": seconds * 1e3,
                "efficiency": alone / seconds,
                "efficiency_without_overlap": alone / step_seconds(tile, network, gpus, overlap=False),
            }
        )
    return rows


def describe(report: Report, network: Network, gpu_counts: list[int]) -> str:
    tile = measured_tile(report)
    return (
        f"A model, not a measurement: weak scaling of {report['case']} ({report['precision']}, {report['backend']}) "
        f"with {tile.nx:.0f}x{tile.ny:.0f} columns a GPU,\n"
        f"{network.latency * 1e6:g} us a message and {network.bandwidth / 1e9:g} GB/s a GPU.\n\n"
        + markdown(project(tile, network, gpu_counts), COLUMNS)
    )
