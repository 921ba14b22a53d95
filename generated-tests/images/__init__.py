"""Schemas that are loaded at run time."""
