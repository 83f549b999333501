"""The refusal of something that cannot be read as a log. A log that is merely wrong gets a verdict."""


class UnreadableLog(Exception):
    """`detail` names the cause and the place, and is fit to show."""

    def __init__(self, detail: str, too_large: bool = False) -> None:
        super().__init__(detail)
        self.detail = detail
        self.too_large = too_large
