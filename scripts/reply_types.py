"""Prints the types of the service's replies for TypeScript, from the results' own annotations."""

import json
from collections.abc import Mapping
from dataclasses import is_dataclass
from datetime import date
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from bitsleft.results import json_fields
from bitsleft.service.progress import Progress
from bitsleft.service.refusals import Refusal
from bitsleft.service.requests import REQUESTS

_SCALARS = {bool: "boolean", int: "number", float: "number", str: "string", date: "string"}


class Declarations:
    """An interface for each dataclass that has been met."""

    def __init__(self) -> None:
        self.texts: dict[type, str] = {}

    def type_of(self, kind: Any) -> str:
        """Return the type of what `results.plain` makes of a value of this kind."""
        origin, parts = get_origin(kind), get_args(kind)
        if kind is NoneType:
            return "null"
        if kind in _SCALARS:
            return _SCALARS[kind]
        if origin in (Union, UnionType):
            return " | ".join(map(self.type_of, parts))
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (dict, Mapping):
            return f"Record<string, {self.type_of(parts[1])}>"
        if origin is tuple and parts[-1] is ...:
            return f"Array<{self.type_of(parts[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.type_of, parts))}]"
        if isinstance(kind, type) and is_dataclass(kind):
            return self._interface_of(kind)
        raise TypeError(f"A reply holds {kind}, whose JSON is not known.")

    def _interface_of(self, kind: type) -> str:
        if kind not in self.texts:
            # TypeScript would merge two interfaces of one name in silence.
            if any(other.__name__ == kind.__name__ for other in self.texts):
                raise TypeError(f"Two results are named {kind.__name__}.")
            self.texts[kind] = ""  # A tree holds trees.
            hints = get_type_hints(kind)
            members = {name: hints[name] for name in json_fields(kind)}
            self.texts[kind] = self.interface(kind.__name__, members)
        return kind.__name__

    def interface(self, name: str, members: Mapping[str, Any]) -> str:
        """Return the declaration of an object with these members."""
        lines = (f"  {json.dumps(key)}: {self.type_of(kind)};\n" for key, kind in members.items())
        return f"export interface {name} {{\n{''.join(lines)}}}"


def main() -> None:
    declarations = Declarations()
    routes = {route: request.result_type for route, request in REQUESTS.items()}
    replies = declarations.interface("Replies", routes | {"progress": dict[str, Progress]})
    declarations.type_of(Refusal)
    print(replies, *declarations.texts.values(), sep="\n")


if __name__ == "__main__":
    main()
