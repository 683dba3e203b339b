"""llama.cpp: its profile, its table of flags, and what those cannot say."""
