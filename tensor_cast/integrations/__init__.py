"""What other tools load or call: planners' profiles, manifests, a mock server and torch.compile."""
