"""Turns the results of bench/run into the tables and charts of the README, docs/performance.md and bench/results."""
