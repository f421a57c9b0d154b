"""Pyodide works out a signature for the help text of each of its methods. Nothing shows those."""


def get_cmeth_docstring(_: object) -> str:
    return ""
