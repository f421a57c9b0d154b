"""From a setup to its link, and back."""

from collections.abc import Mapping

from tableside.core.model.records import EMPTY
from tableside.core.play.kinds import AnyEntryKind, C, EntryKind, M, V, X, faces_text
from tableside.core.text.links import Link
from tableside.rules.fields import InputError, Model


def link_to(kind: AnyEntryKind, setup: Model, faces: Mapping[str, tuple[int, ...]] = EMPTY) -> Link:
    keys = {
        kind.renamed.get(name, name): field.to_text(value)
        for name, (field, default) in setup.model_fields().items()
        if (value := getattr(setup, name)) != default or name in kind.always
    }
    return Link(kind.name, keys | {key: faces_text(each) for key, each in faces.items()})


def setup_keys(kind: EntryKind[M, V, C, X]) -> dict[str, str]:
    """Each field's name, by its key in a link."""
    return {kind.renamed.get(name, name): name for name in kind.setup_type.model_fields()}


def setup_from(kind: EntryKind[M, V, C, X], keys: Mapping[str, str]) -> tuple[M, str]:
    """As much of a setup as a link's keys give rightly, and what was wrong with the rest."""
    given = {name: keys[key] for key, name in setup_keys(kind).items() if key in keys}
    try:
        return kind.setup_type(**given), ""
    except InputError as error:
        problem = str(error)
    setup = kind.setup_type()
    for name, text in given.items():
        try:
            setup = setup.but(**{name: text})
        except InputError:
            continue
    return setup, problem
