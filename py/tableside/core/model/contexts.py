"""What a roll needs to know besides its setup."""

from collections.abc import Mapping
from copy import copy
from typing import Self

from tableside.core.model.log import Step
from tableside.core.model.records import ID, without
from tableside.rules.fields import Model

# Declares a field of a context that holds the id of a record which the roll may change.
TARGET = copy(ID)


class Context(Model):
    """A roll's targets, and the circumstances that a Fix must take as they were at the throw.

    A kind of roll subclasses this with its own, such as a patient or the victim's cover.
    """

    victim: str = TARGET.default("")

    @classmethod
    def of(cls, step: Step) -> Self:
        """The context that a logged step was taken in."""
        saved = {**step.circumstances, **step.targets}
        return cls(**{name: saved[name] for name in cls.model_fields() if name in saved})

    @property
    def targets(self) -> Mapping[str, str]:
        """The ids of the targets that are set, by their field's name."""
        names = (name for name, (field, _) in self.model_fields().items() if field is TARGET)
        return {name: key for name in names if (key := getattr(self, name))}

    @property
    def circumstances(self) -> Mapping[str, object]:
        """The other fields, as saved data."""
        return without(self.dump(), *self.targets)
