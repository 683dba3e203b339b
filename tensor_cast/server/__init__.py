"""What listens on a port. It needs the `server` extra."""
