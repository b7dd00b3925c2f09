"""What the text in a row's field stands for, said in the field's type, and a walk that finds that text."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, inspect

from bot.model.names import nearest


def refers_to(what: str, *, joined_by: str = "") -> Meta:
    """Marks text that names a `what`: a row of the table so called, or a word in the ruleset's vocabulary."""
    return Meta(extra={"what": what, "joined_by": joined_by})


# Text for people, which names nothing.
Prose = Annotated[str, refers_to("prose")]


class Word(NamedTuple):
    # The keys that lead to it in its row, such as `effects.test`.
    field: str
    text: str
    # What it should name. Empty if the field's type does not say.
    what: str
    # Every word that it may be, where the type itself lists them.
    among: Collection[str] | None = None


@cache
def shape_of(row_type: type) -> inspect.Type:
    return inspect.type_info(row_type)


def words_in(value: Any, shape: inspect.Type, field: str = "") -> Iterator[Word]:
    """Each key and word of a row as TOML gives it. What has the wrong type is left for msgspec to refuse."""
    match shape, value:
        case inspect.Metadata(extra={"what": "prose"}), _:
            return
        case inspect.Metadata(extra={"what": what, "joined_by": joiner}), str():
            for text in value.split(joiner) if joiner else [value]:
                yield Word(field, text, what)
        case inspect.Metadata(), _:
            yield from words_in(value, shape.type, field)
        case inspect.StrType(), str():
            yield Word(field, value, "")
        case inspect.LiteralType(), str():
            yield Word(field, value, "value", [str(each) for each in shape.values])
        case inspect.UnionType(), _:
            for alternative in shape.types:
                yield from words_in(value, alternative, field)
        case inspect.VarTupleType() | inspect.ListType() | inspect.FrozenSetType(), list():
            for item in value:
                yield from words_in(item, shape.item_type, field)
        case inspect.DictType(), dict():
            for key, item in value.items():
                yield from words_in(key, shape.key_type, field)
                yield from words_in(item, shape.value_type, field)
        case inspect.StructType(), dict():
            fields = {each.encode_name: each for each in shape.fields}
            for key, item in value.items():
                if key not in fields:
                    yield Word(field, key, "key", fields)
                elif item != fields[key].default:
                    yield from words_in(item, fields[key].type, f"{field}.{key}" if field else key)


def unknown(text: str, what: str, among: Collection[str]) -> str:
    close = nearest(text, filter(None, among), most=1, cutoff=0)
    return f"There is no {what} “{text}”." + (f" The nearest is “{close[0]}”." if close else "")
