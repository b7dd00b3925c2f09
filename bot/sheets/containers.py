"""Opens an untrusted file in bounded time and memory."""

import lzma
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement, TreeBuilder

import chardet
import msgspec
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from bot.errors import Refusal
from bot.sheets.intake import MIB

MAX_UNPACKED = 50 * MIB
# Chummer's largest dictionary is 128 MiB.
MAX_DICTIONARY = 130 * MIB
MAX_DEPTH = 64
# The largest real files have about a tenth of this many tags or values.
MAX_PARTS = 400_000
LONGEST_VALUE = 300
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
ACCEPTED = (
    "I read Chummer5a files (.chum5, .chum5lz, JSON export, print XML), Foundry VTT actors, stat blocks "
    "and my own exports."
)
TOO_DEEP = f"That file is nested more than {MAX_DEPTH} levels deep, which no character is. {ACCEPTED}"
OTHER_FILES = {
    b"%PDF": "a PDF. Copy the stat block out of it and paste that",
    b"PK\x03\x04": "a ZIP archive or an office document. Unpack it, or paste its text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a gzip archive. Unpack it first",
    b"\xfd7zXZ": "an xz archive. Unpack it first",
    b"7z\xbc\xaf": "a 7-Zip archive. Unpack it first",
    b"{\\rtf": "a rich-text document. Paste its text",
}


def is_packed(data: bytes) -> bool:
    return data.startswith(b"\x5d\x00\x00")


def unpacked(data: bytes) -> bytes:
    unpacker = lzma.LZMADecompressor(lzma.FORMAT_ALONE, MAX_DICTIONARY)
    pieces: list[bytes] = []
    try:
        while not unpacker.eof:
            pieces.append(unpacker.decompress(b"" if pieces else data, MIB))
            if sum(map(len, pieces)) > MAX_UNPACKED:
                raise Refusal(f"That file is too large: it unpacks to more than {MAX_UNPACKED // MIB} MiB.")
            if unpacker.needs_input and not unpacker.eof:
                raise Refusal("That .chum5lz file is cut short (truncated). Save it again in Chummer.")
    except lzma.LZMAError as error:
        raise Refusal(f"That .chum5lz file is damaged ({error}). Save it again in Chummer.") from error
    return b"".join(pieces)


def refuse_other_files(data: bytes) -> None:
    for mark, kind in OTHER_FILES.items():
        if data.startswith(mark):
            raise Refusal(f"That file is {kind}. {ACCEPTED}")


def text_of(data: bytes) -> str:
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MAX_UNPACKED)["encoding"]
    if encoding is None:
        raise Refusal(f"That file is not text. {ACCEPTED}")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Refusal(
            f"That file's text is damaged or cut short at byte {error.start:,}. Save it again."
        ) from error


def xml_tree(document: bytes, encoding: str | None = None) -> Element:
    """`encoding` overrides the declaration, which an editor leaves behind when it saves in another."""
    _check_parts(document, b"<=")
    parser = DefusedXMLParser(target=_ShallowBuilder(), encoding=encoding, forbid_dtd=True)
    try:
        parser.feed(document)
        root: Element = parser.close()
    except DefusedXmlException as error:
        raise Refusal(
            f"That file declares a DOCTYPE or XML entities, which Chummer never writes. {ACCEPTED}"
        ) from error
    except (ParseError, LookupError, ValueError) as error:
        raise Refusal(
            f"That XML file is cut short (truncated) or damaged: {error}. Save it again in Chummer."
        ) from error
    return root


def json_value(document: bytes) -> Any:
    _check_parts(document, b"[{,")
    try:
        return msgspec.json.decode(document)
    except RecursionError as error:
        raise Refusal(TOO_DEEP) from error
    except msgspec.DecodeError as error:
        raise Refusal(
            f"That JSON file is cut short (truncated) or damaged: {error}. Export it again."
        ) from error


def json_tree(value: Any) -> Element:
    """The XML that Chummer made this JSON from, under one more element."""
    root = Element("json")
    _grow(root, value, 0)
    return root


def _grow(element: Element, value: Any, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise Refusal(TOO_DEEP)
    if isinstance(value, dict):
        for tag, inner in value.items():
            for item in inner if isinstance(inner, list) else [inner]:
                _grow(SubElement(element, tag), item, depth + 1)
    elif isinstance(value, list):
        _grow(element, {"item": value}, depth)
    elif value is not None:
        element.text = str(value)[:LONGEST_VALUE]


def _check_parts(document: bytes, marks: bytes) -> None:
    if sum(document.count(mark) for mark in marks) > MAX_PARTS:
        raise Refusal(
            f"That file is too large or too deeply nested: it has over {MAX_PARTS:,} parts. {ACCEPTED}"
        )


class _ShallowBuilder:
    """Keeps only the start of each text, so that a mugshot takes no memory."""

    def __init__(self) -> None:
        self._builder = TreeBuilder()
        self._depth = 0
        self._room = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Refusal(TOO_DEEP)
        self._room = LONGEST_VALUE
        self._builder.start(tag.rpartition("}")[2], {})

    def data(self, text: str) -> None:
        if self._room > 0:
            self._builder.data(text[: self._room])
            self._room -= len(text)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._room = 0
        self._builder.end(tag.rpartition("}")[2])

    def close(self) -> Element:
        return self._builder.close()
