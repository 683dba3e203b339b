"""The errors that tcast raises on purpose."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause and the mend."""
