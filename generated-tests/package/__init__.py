"""Tests of the Python package, its command, and Arrow from C."""
