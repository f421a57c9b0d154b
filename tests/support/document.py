"""A small model of the browser's document, which knows a screen only through its patches."""

from tests.support import markup


def _outline(node):
    if isinstance(node, str):
        return node
    return node.tag, node.attributes, [_outline(child) for child in node.children]


def _find(node, key):
    """`Element.by_id` remembers its answers, and this tree changes."""
    if node.get("id") == key:
        return node
    found = (_find(child, key) for child in node.children if not isinstance(child, str))
    return next(filter(None, found), None)


class Document:
    def __init__(self, html):
        self.root = markup.parse(html)

    def apply(self, patch):
        target = _find(self.root, patch.id)
        assert target, f"{patch.action} finds no #{patch.id}"
        if patch.action == "attributes":
            target.attributes = markup.parse(patch.html).children[0].attributes
            return
        parent = target if patch.action == "afterbegin" else target.parent
        at = 0 if parent is target else parent.children.index(target)
        start, end = {"afterbegin": (0, 0), "afterend": (at + 1, at + 1)}.get(
            patch.action, (at, at + 1)
        )
        parent.children[start:end] = new = markup.parse(patch.html).children
        for each in new:
            each.parent = parent

    def shows(self, screen):
        """Whether the document is just what a parsed screen is."""
        return _outline(self.root) == _outline(screen)
