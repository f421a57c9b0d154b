"""Has mypy check the field names that are passed to `Model.but`."""

from collections.abc import Callable

from mypy.nodes import ARG_NAMED_OPT, TypeInfo
from mypy.plugin import MethodSigContext, Plugin
from mypy.types import FunctionLike, Instance, TypeVarType, get_proper_type

MODEL = "tableside.rules.fields.Model"


def field_names(model: TypeInfo) -> list[str]:
    """The fields that mypy has found in a class and its bases, through `dataclass_transform`."""
    found = (base.metadata.get("dataclass", {}).get("attributes", ()) for base in model.mro)
    return list({field["name"]: None for fields in found for field in fields})


def _definer(model: TypeInfo) -> str:
    base = model.get_containing_type_info("but")
    return base.fullname if base else ""


def signature_of_but(call: MethodSigContext) -> FunctionLike:
    """One optional keyword for each field. Values stay `object`, since fields also parse text."""
    owner, declared = get_proper_type(call.type), call.default_signature
    if isinstance(owner, TypeVarType):
        owner = get_proper_type(owner.upper_bound)
    # A documented setup overrides `but` with the types of its values too.
    if not isinstance(owner, Instance) or _definer(owner.type) != MODEL:
        return declared
    names = field_names(owner.type)
    return declared.copy_modified(
        arg_names=names,
        arg_kinds=[ARG_NAMED_OPT] * len(names),
        arg_types=[declared.arg_types[0]] * len(names),
    )


class ModelPlugin(Plugin):
    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], FunctionLike] | None:
        return signature_of_but if fullname.endswith(".but") else None


def plugin(_version: str) -> type[Plugin]:
    return ModelPlugin
