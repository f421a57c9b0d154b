"""`fractions` and simple-html only ask whether a value is a `Decimal`, and the app makes none."""


class Decimal:
    def __init__(self, *_: object) -> None:
        raise NotImplementedError("Decimal is left out of the site.")
