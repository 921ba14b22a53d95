"""Running programs."""

import subprocess
from pathlib import Path

Word = str | Path

_TIMEOUT = 600  # seconds, only to end a hang


def run(*command: Word, status: int | None = 0, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    """Runs a command to its end. It must exit with `status`, or if that is None with a verdict: 0 or 1."""
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=_TIMEOUT, cwd=cwd, check=False)
    assert result.returncode in ((0, 1) if status is None else (status,)), (
        f"status {result.returncode} from {' '.join(map(str, command))}\n{result.stderr[:8000]}{result.stdout[-2000:]}"
    )
    return result
