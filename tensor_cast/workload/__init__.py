"""The requests of a load, whether drawn from a scenario or read from a log."""
