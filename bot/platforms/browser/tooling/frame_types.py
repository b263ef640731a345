"""Writes the page's TypeScript declarations of the frames from their Python classes: make frames"""

import ast
import inspect
import itertools
import json
from collections.abc import Iterable
from pathlib import Path

from msgspec import inspect as info

from bot.features.for_page import PAGE_FEATURES
from bot.page import frames

DECLARATIONS = Path(__file__).parents[1] / "static/connection/frames.d.ts"
TYPES: list[type] = [
    *frames.CONNECTION_FRAMES,
    frames.PageUpdate,
    frames.SetupJson,
    *PAGE_FEATURES.requests,
]

_HEADER = "// Made by `make frames` from the Python classes, less their suffix Json. Do not edit."
_SCALARS: dict[type, str] = {
    info.NoneType: "null",
    info.BoolType: "boolean",
    info.IntType: "number",
    info.FloatType: "number",
    info.StrType: "string",
}


def declarations(types: list[type]) -> str:
    """Declare these types, those in their fields, and the answer of each that is a request."""
    writer = _Writer()
    names = {cls: writer.name_of(cls) for cls in types}
    requests = [cls for cls in types if issubclass(cls, frames.PageRequest)]
    server_frames = [
        cls for cls in types if issubclass(cls, frames.ServerFrame) and cls.__struct_config__.tag
    ]
    by_tag = {str(cls.__struct_config__.tag): cls for cls in requests}
    request_lines = [f"{tag}: {names[cls]};" for tag, cls in by_tag.items()]
    answer_lines = [f"{tag}: {writer.name_of(cls.answer_type)};" for tag, cls in by_tag.items()]
    summaries = [
        _union("ServerFrame", (names[cls] for cls in server_frames)),
        "/** Each request, by its type. */\n" + _interface("Requests", sorted(request_lines)),
        "/** Each request's answer, by its type. */\n"
        + _interface("Answers", sorted(answer_lines)),
    ]
    parts = [text for _name, text in sorted(writer.declared.items())]
    return "\n\n".join([_HEADER, *summaries, *parts]) + "\n"


class _Writer:
    """Spells types in TypeScript, and gathers a declaration for each struct and enum in them."""

    def __init__(self) -> None:
        self.declared: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def name_of(self, cls: type) -> str:
        return self._spell(info.type_info(cls))

    def _spell(self, kind: info.Type) -> str:
        match kind:
            case info.StructType() | info.EnumType():
                return self._declare(kind)
            case info.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case info.UnionType():
                return " | ".join(map(self._spell, kind.types))
            case info.ListType():
                item = self._spell(kind.item_type)
                return f"{item}[]" if item.isidentifier() else f"Array<{item}>"
            case info.DictType():
                return f"Record<{self._spell(kind.key_type)}, {self._spell(kind.value_type)}>"
            case info.TupleType():
                return f"[{', '.join(map(self._spell, kind.item_types))}]"
            case info.NamedTupleType():
                items = (f"{field.name}: {self._spell(field.type)}" for field in kind.fields)
                return f"[{', '.join(items)}]"
        return _SCALARS[type(kind)]

    def _declare(self, kind: info.StructType | info.EnumType) -> str:
        name = kind.cls.__name__.removesuffix("Json")
        if name not in self._classes:
            self._classes[name] = kind.cls
            if isinstance(kind, info.EnumType):
                self.declared[name] = _union(name, (json.dumps(one.value) for one in kind.cls))
            else:
                self.declared[name] = _comment(kind.cls.__doc__) + self._struct(name, kind)
        if self._classes[name] is not kind.cls:
            raise ValueError(f"{kind.cls} and {self._classes[name]} would both be called {name}")
        return name

    def _struct(self, name: str, kind: info.StructType) -> str:
        docstrings = _field_docstrings(kind.cls)
        lines = [f'{kind.tag_field}: "{kind.tag}";'] if kind.tag else []
        for field in kind.fields:
            lines += _comment(docstrings.get(field.name)).splitlines()
            optional = "" if field.required else "?"
            lines.append(f"{field.encode_name}{optional}: {self._spell(field.type)};")
        return _interface(name, lines)


def _field_docstrings(cls: type) -> dict[str, str]:
    """The string under each field of this very class. Python keeps these only in the source."""
    (definition,) = ast.parse(inspect.getsource(cls)).body
    assert isinstance(definition, ast.ClassDef)
    docstrings = {}
    for pair in itertools.pairwise(definition.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                docstrings[name] = text
    return docstrings


def _comment(docstring: str | None) -> str:
    return f"/** {' '.join(docstring.split())} */\n" if docstring else ""


def _interface(name: str, lines: Iterable[str]) -> str:
    return f"export interface {name} {{\n" + "".join(f"  {line}\n" for line in lines) + "}"


def _union(name: str, members: Iterable[str]) -> str:
    return f"export type {name} =" + "".join(f"\n  | {one}" for one in sorted(members)) + ";"


if __name__ == "__main__":
    DECLARATIONS.write_text(declarations(TYPES), encoding="utf-8")
