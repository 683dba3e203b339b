"""How far a measurement may lie from a prediction."""
