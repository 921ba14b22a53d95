"""Lets `python -m xscream` stand for the command."""

import sys

from .cli import main

sys.exit(main())
