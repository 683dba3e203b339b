"""Measures a running server with a short designed load, and fits an engine profile to that."""
