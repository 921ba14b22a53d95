"""Turns the results of bench/run into the tables and charts of the pages on performance in docs/."""
