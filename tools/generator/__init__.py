"""Seeded documents for the workload schemas. The order of random draws fixes the bytes, so keep it."""
