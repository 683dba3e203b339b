"""A model placed on devices under an engine, before any load."""
