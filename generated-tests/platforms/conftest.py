import subprocess

import pytest

from support.places import CACHE

from .machines import WINE


@pytest.fixture(scope="session")
def wine() -> None:
    """Started by a test's program, Wine's services would hold its pipes open until they end."""
    (CACHE / "wine").mkdir(parents=True, exist_ok=True)
    for command in (["wineserver", "--persistent=60"], ["wineboot"]):
        subprocess.run([*WINE, *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
