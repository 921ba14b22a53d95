"""Documents that are changed, detached and written back."""
