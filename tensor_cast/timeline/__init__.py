"""Prices a rank's operators, places them on streams, and follows the memory that they hold."""
