"""What each serving engine does, as data: its defaults, its limits and its fitted timing."""
