"""Undoes what copying does to text, and splits its lists."""

import re
import unicodedata

from bot.model.names import plain_minus


def cleaned(pasted: str) -> str:
    # A chat box has no line breaks, so people type them.
    text = plain_minus(unicodedata.normalize("NFKC", pasted)).replace("\\n", "\n").replace("‐", "-")
    text = "\n".join(line for each in text.splitlines() if (line := " ".join(each.split())))
    text = re.sub("[\u200b\ufeff`]|\u00ad\n?|\\*\\*|__", "", text)
    text = re.sub(r"(?m)^>+ ?", "", text)
    # A long dash alone means none, but before a number it is a minus.
    text = re.sub("[—‒](?=[0-9])", "-", text)
    text = re.sub(r"(?<=[a-z])-[\n ](?=[a-z])", "", text)
    return re.sub(r"(?<=\w-)\n", "", text).replace("’", "'")


def split_items(text: str) -> list[str]:
    """At the commas that are outside any bracket."""
    found, depth = [""], 0
    for letter in text:
        depth = max(depth + (letter in "([") - (letter in ")]"), 0)
        if letter in ",;" and not depth:
            found.append("")
        else:
            found[-1] += letter
    return [item[:200] for each in found if (item := " ".join(each.split()).strip(".: "))]
