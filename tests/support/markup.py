"""A rendered screen as a tree, read the way that a player or a screen reader would."""

from html.parser import HTMLParser

VOID = {"input"}


class Element:
    def __init__(self, tag, attributes, parent):
        self.tag, self.attributes, self.parent = tag, dict(attributes), parent
        self.children = []

    def __getitem__(self, name):
        return self.attributes[name]

    def get(self, name):
        return self.attributes.get(name)

    def __contains__(self, name):
        return name in self.attributes

    def __iter__(self):
        """Every element inside this one."""
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child

    @property
    def text(self):
        return "".join(each if isinstance(each, str) else each.text for each in self.children)

    @property
    def name(self):
        """The accessible name."""
        if self.tag in ("input", "select", "textarea"):
            spans = (each for each in self.parent if each.tag == "span")
            return next(spans, self.parent).text.strip()
        return self.get("aria-label") or self.text.strip()

    @property
    def options(self):
        return [each for each in self if each.tag == "option"]

    @property
    def value(self):
        """What a field shows."""
        if self.tag == "textarea":
            return self.text
        if self.tag == "select":
            return next((each for each in self.options if "selected" in each), self.options[0])[
                "value"
            ]
        return "checked" in self if self.get("type") in ("radio", "checkbox") else self.get("value")

    def by_id(self, key):
        return next((each for each in self if each.get("id") == key), None)


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.root = self.open = Element("root", {}, None)

    def handle_starttag(self, tag, attrs):
        element = Element(tag, attrs, self.open)
        self.open.children.append(element)
        if tag not in VOID:
            self.open = element

    def handle_endtag(self, tag):
        self.open = self.open.parent

    def handle_data(self, data):
        self.open.children.append(data)


def parse(html):
    parser = _Parser()
    parser.feed(html)
    return parser.root
