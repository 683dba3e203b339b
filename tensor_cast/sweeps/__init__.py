"""Answers a sheet or a grid of scenarios, a record for each."""
