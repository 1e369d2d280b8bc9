"""How a cluster wants its jobs, from a small TOML file."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from . import UsageError

SHIPPED = Path(__file__).parent / "sites"


@dataclass(frozen=True)
class Site:
    launcher: list[str]
    sbatch: list[str] | None = None  # None: there is no batch system
    ranks_per_node: int = 1
    sbatch_from_nodes: dict[str, list[str]] = field(default_factory=dict)
    environment: dict[str, str] = field(default_factory=dict)
    setup: list[str] = field(default_factory=list)  # lines of shell

    def launch_command(self, ranks: int) -> list[str]:
        return self._filled(self.launcher, ranks)

    def sbatch_options(self, ranks: int) -> list[str]:
        nodes = -(-ranks // self.ranks_per_node)
        options = [f"--nodes={nodes}", "--ntasks={ranks}", "--ntasks-per-node={ranks_per_node}", *(self.sbatch or [])]
        for least in sorted(self.sbatch_from_nodes, key=int):
            if nodes >= int(least):
                options += self.sbatch_from_nodes[least]
        return self._filled(options, ranks)

    def _filled(self, words: list[str], ranks: int) -> list[str]:
        on_a_node = str(min(ranks, self.ranks_per_node))
        return [word.replace("{ranks}", str(ranks)).replace("{ranks_per_node}", on_a_node) for word in words]


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def _is_words(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)


_KEYS = {
    "launcher": ("a list of strings", _is_words),
    "sbatch": ("a list of strings", _is_words),
    "setup": ("a list of strings", _is_words),
    "ranks_per_node": ("a positive integer", lambda value: type(value) is int and value > 0),
    "environment": (
        "a table from names of variables to strings",
        lambda value: (
            isinstance(value, dict) and all(k.isidentifier() and isinstance(v, str) for k, v in value.items())
        ),
    ),
    "sbatch_from_nodes": (
        "a table from numbers of nodes to lists of strings",
        lambda value: isinstance(value, dict) and all(k.isdecimal() and _is_words(v) for k, v in value.items()),
    ),
}


def load_site(name: str) -> Site:
    """`name` is that of a shipped site, or a path."""
    path = SHIPPED / f"{name.lower()}.toml" if name.lower() in shipped_names() else Path(name)
    if not path.is_file():
        raise UsageError(f"the site {name!r} is neither a file nor one of {', '.join(shipped_names())}")
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from error
    for key, value in values.items():
        if key not in _KEYS:
            raise UsageError(f"{path}: {key!r} is not one of {', '.join(_KEYS)}")
        wanted, fits = _KEYS[key]
        if not fits(value):
            raise UsageError(f"{path}: {key} is {value!r}, but must be {wanted}")
    if "launcher" not in values:
        raise UsageError(f'{path}: launcher is missing. Add, for example, launcher = ["srun"]')
    return Site(**values)
