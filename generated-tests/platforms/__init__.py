"""Other processors and systems, under emulation."""
