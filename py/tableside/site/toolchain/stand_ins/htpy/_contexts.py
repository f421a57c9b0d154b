"""htpy only checks for these. The real ones are dataclasses, which are slow to make."""


class Context:
    pass


class ContextProvider:
    pass


class ContextConsumer:
    pass
