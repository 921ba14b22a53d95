"""The parts of bench/spark."""
