"""Running programs."""

import subprocess
from pathlib import Path

Word = str | Path

_TIMEOUT = 600  # seconds, only to end a hang


def run(*command: Word, status: int = 0, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    """Runs a command to its end. It must exit with `status`."""
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=_TIMEOUT, cwd=cwd, check=False)
    if result.returncode != status:
        words = " ".join(map(str, command))
        raise AssertionError(f"status {result.returncode} from {words}\n{result.stderr[:4000]}{result.stdout[:2000]}")
    return result
