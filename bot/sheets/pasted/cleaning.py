"""Undoes what copying does to text: odd characters, broken words, and the markup of wikis and notes."""

import html
import re
import unicodedata

from bot.model.names import plain_minus
from bot.sheets.pasted.tables import without_tables

# In order. Each pattern is bounded or stops at its own opening mark, so none can backtrack far.
_MARKUP = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        # Footnotes and comments
        (r"<(sup|ref)\b[^<>]*+>[^<>]*+</\1>|<!--[^<>]*+>|\[(?:\^\w{1,9}|edit)\]|[†‡]", ""),
        # The tables of web pages and forums become a wiki's.
        (r"[<\[]table\b[^<>\[\]]*+[>\]]", "\n{|\n"),
        (r"[<\[]/table[>\]]", "\n|}\n"),
        (r"[<\[]tr\b[^<>\[\]]*+[>\]]", "\n|-\n"),
        (r"[<\[]t[dh]\b[^<>\[\]]*+[>\]]", "\n| "),
        (r"<h[1-6]\b[^<>]*+>", "\n# "),
        (r"<li>|\[\*\]|\[li\]", "\n• "),
        (r"<(?:br|/p|/div|/h[1-6]|/ul)\b[^<>]*+>", "\v"),
        (
            r"</?[a-z][^<>]*+>|\[/?(?:[biu]|t[dhr]|li|list|code|quote|center|spoiler|size|color|url|font)\]",
            "",
        ),
        (r"\[(?:size|color|url|font|spoiler|quote|list)=[^\[\]]*+\]", ""),
        # Links keep their words.
        (r"!\[[^\[\]]*+\]\([^()]*+\)|\[\[(?:file|image|category):[^\[\]]*+\]\]", ""),
        (r"\[\[(?:[^\[\]|]*+\|)?([^\[\]|]*+)\]\]", r"\1"),
        (r"\[([^\[\]]*+)\]\((?:https?:|[./#]|[\w-]++\.md)[^()\s]*+\)", r"\1"),
        # A star between Force and a number multiplies. Any other is a bullet, emphasis or a footnote mark.
        (r"\b(F|Force|KS)(?:[x*]| [x*] | x|x )(?=[0-9])", r"\1×"),
        (r"(?<=[0-9])(?:[x*]| [x*] )(?=(?:F|Force|KS)\b)", "×"),
        (r"(?m)^[ \t>]*+\*++ ", "• "),
        (r"\\(?=[^\w\s])|\*|_|`|''++", ""),
    )
]
_HEADING = re.compile(r"#++ ?|=={1,5} ?")
# `+ 1D6` is the end of a wrapped Initiative.
_BULLET = re.compile(r"(?:[•▪◦‣●■○►»·] ?|[-—] |\+ (?![0-9])|[0-9]{1,2}[.)] (?=[^\W\d]))")
# In a PDF's narrow column of labels, the value comes between a label's two lines.
_SPLIT_LABEL = re.compile(
    r"^(Condition|Physical|Astral|Matrix) ([0-9][^\n]*+)\n(Monitor|Initiative|Init):?$(?!\n[0-9])",
    re.MULTILINE,
)
_RULE = re.compile(r"[-=—─━~ ]{3,}")


def cleaned(pasted: str) -> str:
    """Plain characters in lines with single spaces."""
    lines = (" ".join(line.split()) for line in _plain_characters(pasted).splitlines())
    return _mended("\n".join(filter(None, (re.sub(r"^[> ]++|`|\*\*|__", "", line) for line in lines))))


def without_markup(pasted: str) -> str:
    """As `cleaned`, with tables as labelled lines. A heading begins with `#` and a list's item with `•`."""
    text = "\n".join(_plain_characters(pasted).splitlines())
    if "\n" not in text:
        text = _with_line_breaks(text)
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    lines = [line.lstrip("> ") for line in _plain_characters(html.unescape(text)).split("\n")]
    flat = "\n".join(without_tables([line for line in lines if line.strip()]))
    text = "\n".join(filter(None, map(_plain_line, flat.splitlines())))
    return _mended(_SPLIT_LABEL.sub(r"\1 \3 \2", text))


def _with_line_breaks(line: str) -> str:
    """A command's option turns line breaks into spaces. Markdown's own marks show where they were."""
    text = re.sub(r" (?=#++ |[-*] \*\*)", "\n", line)
    if not re.search(r"\| ?:?--", text):
        return text
    lines = []
    for each in text.split("\n"):
        first, last = each.find("|"), each.rfind("|") + 1
        rows = each[first:last].replace("| |", "|\n|")
        lines += [each[:first], rows, each[last:]] if last else [each]
    return "\n".join(lines)


def _plain_characters(pasted: str) -> str:
    # A raised footnote number would become a digit of the value before it.
    text = re.sub("[¹²³⁰⁴-⁹\u200b-\u200f\u2060\ufeff]|\u00ad(?:\r?\n)?", "", pasted)
    # A terminal's colours, which Discord's code blocks have too.
    text = re.sub(r"\x1b\[[0-9;]*+m", "", text)
    text = plain_minus(unicodedata.normalize("NFKC", text)).replace("‐", "-").replace("’", "'")
    # A long dash alone means none, but before a number it is a minus.
    text = re.sub("[—‒](?=[0-9])", "-", text)
    # A chat box has no line breaks, so people type them.
    return text.replace("\\n", "\n")


def _plain_line(marked: str) -> str:
    line = " ".join(marked.split())
    if _RULE.fullmatch(line):
        return ""
    if heading := _HEADING.match(line):
        return "# " + line[heading.end() :].rstrip("=# ")
    if bullet := _BULLET.match(line):
        return "• " + line[bullet.end() :]
    return line


def _mended(text: str) -> str:
    """With hyphenated words whole again."""
    text = re.sub(r"(?<=[a-zäöüß])-[\n ](?=[a-zäöüß])(?!und\b)", "", text)
    return re.sub(r"(?<=[^\W\d]-)\n(?![•#])", "", text)
