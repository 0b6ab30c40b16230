"""The extended schema as XSD. `python -m indonet.lmf.extended.xsd` writes the shipped copy anew."""

from collections.abc import Iterator
from pathlib import Path

from ..validation.schema import Element, Reference, Value
from ..xml_text import escape
from .schema import EXTENDED
from .vocabulary import SCHEMA_VERSION

SCHEMA_FILE = Path(__file__).with_name(f"indonet-lmf-{SCHEMA_VERSION}.xsd")

_START = f"""<?xml version="1.0" encoding="UTF-8"?>
<!-- IndoNet LMF {SCHEMA_VERSION}, an extension of KYOTO Wordnet-LMF. Generated from schema.py. -->
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" version="{SCHEMA_VERSION}">
  <xs:element name="LexicalResource" type="LexicalResource"/>
  <xs:simpleType name="score">
    <xs:restriction base="xs:double"><xs:minInclusive value="0"/><xs:maxInclusive value="1"/></xs:restriction>
  </xs:simpleType>
  <xs:simpleType name="filled">
    <xs:restriction base="xs:token"><xs:minLength value="1"/></xs:restriction>
  </xs:simpleType>"""
_TYPES = {
    "text": "xs:string",
    "filled": "filled",
    "id": "xs:ID",
    "score": "score",
    "whole-number": "xs:nonNegativeInteger",
}
_OCCURS = {"?": ' minOccurs="0"', "*": ' minOccurs="0" maxOccurs="unbounded"', "+": ' maxOccurs="unbounded"'}


def xsd() -> str:
    types = (line for key, element in EXTENDED.items() for line in _complex_type(key, element))
    return "\n".join((_START, *types, "</xs:schema>\n"))


def _complex_type(key: str, element: Element) -> Iterator[str]:
    yield f'  <xs:complexType name="{key.replace("/", ".")}">'
    if element.children:
        yield "    <xs:sequence>"
        for slot in element.children.split():
            yield from _slot(key.rpartition("/")[2], slot)
        yield "    </xs:sequence>"
    for name, value in element.required.items():
        yield from _attribute(name, value, ' use="required"')
    for name, value in element.optional.items():
        yield from _attribute(name, value, "")
    yield "  </xs:complexType>"


def _slot(parent: str, slot: str) -> Iterator[str]:
    names, occurs = slot.rstrip("?*+").split("|"), _OCCURS.get(slot[-1], "")
    children = [
        f'<xs:element name="{name}" type="{f"{parent}." if f"{parent}/{name}" in EXTENDED else ""}{name}"'
        for name in names
    ]
    if len(children) == 1:
        yield f"      {children[0]}{occurs}/>"
    else:
        yield f"      <xs:choice{occurs}>"
        yield from (f"        {child}/>" for child in children)
        yield "      </xs:choice>"


def _attribute(name: str, value: Value, use: str) -> Iterator[str]:
    if isinstance(value, frozenset):
        yield f'    <xs:attribute name="{name}"{use}><xs:simpleType><xs:restriction base="xs:token">'
        yield "      " + "".join(f'<xs:enumeration value="{escape(choice)}"/>' for choice in sorted(value))
        yield "    </xs:restriction></xs:simpleType></xs:attribute>"
    else:
        type = "xs:IDREF" if isinstance(value, Reference) else _TYPES[value]
        yield f'    <xs:attribute name="{name}" type="{type}"{use}/>'


if __name__ == "__main__":
    SCHEMA_FILE.write_text(xsd(), encoding="utf-8")
