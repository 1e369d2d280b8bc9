import pytest


@pytest.fixture(autouse=True)
def mpirun_works_anywhere(monkeypatch: pytest.MonkeyPatch) -> None:
    """Open MPI's settings for running as root, and with more ranks than cores."""
    for name in ["ALLOW_RUN_AS_ROOT", "ALLOW_RUN_AS_ROOT_CONFIRM", "MCA_rmaps_base_oversubscribe"]:
        monkeypatch.setenv(f"OMPI_{name}", "1")
