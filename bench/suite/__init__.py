"""The benchmark suite. bench/run is its command."""
