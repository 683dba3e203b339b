"""Predict a model's latency, throughput and memory on hardware that you do not have."""
