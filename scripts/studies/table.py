"""Rows of named values, as CSV and as a table to read."""

import csv
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def write_csv(path: Path, rows: list[Row]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def markdown(rows: list[Row], columns: dict[str, tuple[str, str]]) -> str:
    """`columns` gives the heading and the format of each value to show."""
    lines = [[heading for heading, _ in columns.values()]]
    lines += [[format(row[name], spec) for name, (_, spec) in columns.items()] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * (width - 1) + ":" for width in widths])
    return "".join("| " + " | ".join(map(str.rjust, line, widths)) + " |\n" for line in lines)
