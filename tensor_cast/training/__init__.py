"""One optimiser step of a training run: its passes, its pipeline's schedule and its memory."""
