"""The `xscream` command."""

import os
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from .._errors import Error
from .arguments import parse_arguments
from .terminal import Status, describe, say


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    say(str(message))


def main(words: Sequence[str] | None = None) -> int:
    arguments = parse_arguments(words)
    warnings.showwarning = _show_warning
    # An exception, unlike the signal's own effect, removes an unfinished output.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        if arguments.command == "validate":
            from .validate import validate

            return validate(arguments)
        from .convert import convert

        return convert(arguments)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:  # Its reader, such as head, has seen enough.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Status.USAGE_OR_IO
    except (Error, OSError, MemoryError) as error:
        say(describe(error))
        return Status.USAGE_OR_IO
