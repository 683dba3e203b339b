"""The page of `tcast serve`: its screens, and how what is typed into them becomes an answer."""
