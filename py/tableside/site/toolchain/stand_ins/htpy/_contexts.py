"""htpy only checks for these. The real ones are dataclasses, which are slow to make."""


class ContextProvider:
    pass


class ContextConsumer:
    pass
