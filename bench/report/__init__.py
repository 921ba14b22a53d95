"""Turns the results of bench/run into the tables and charts of docs/performance.md."""
