"""Built-in device profiles, as YAML by vendor."""
