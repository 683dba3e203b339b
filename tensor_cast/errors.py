"""The errors that tcast raises on purpose."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause and the mend."""


class UnusedFieldError(InputError):
    """A field was given that cannot bear on the answer."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(field, reason)
        self.field, self.reason = field, reason

    def __str__(self) -> str:
        return f"`{self.field}` would have no effect: {self.reason}"


class TracerLostError(InputError):
    """The process that traces models ended, which need not be the caller's fault."""
