"""Questions. Each field is declared once, and becomes a flag, a keyword, a column and a part of the API."""
