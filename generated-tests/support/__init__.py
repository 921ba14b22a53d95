"""What the tests of generated parsers share: making parsers, building programs, and reading cases."""
