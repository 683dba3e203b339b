"""Answers: each key of a record is declared once, with its label, unit and meaning."""
