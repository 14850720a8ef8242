"""The error that tells a user what to put right. Any other ValueError is a bug."""


class InputError(ValueError):
    """Its message gives the cause and the cure. `option` names any setting that cures it."""

    def __init__(self, message: str, *, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option
