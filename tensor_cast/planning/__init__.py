"""Many scenarios at once: sweeps, the search for the best deployment, and how to launch it."""
