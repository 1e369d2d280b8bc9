"""A plugin of pytest that gives every test the environment of launcher.env."""

import os
from pathlib import Path


def pytest_configure() -> None:
    lines = Path(__file__).with_name("launcher.env").read_text().splitlines()
    os.environ.update(line.split("=", 1) for line in lines if not line.startswith("#"))
