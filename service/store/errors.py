"""How the store fails."""


class Unavailable(Exception):
    """The store cannot answer now. A write that raised this may or may not have been stored."""


class NewerFormat(Unavailable):
    def __init__(self, what: str, found: int) -> None:
        super().__init__(
            f"This {what} was stored in format {found} by a newer tricklog. Upgrade this server."
        )


class Conflict(Exception):
    """Another writer got there first. Nothing was stored."""
