"""How text stands in a PBN tag, and which tags there are."""

import re

MANDATORY_TAGS = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)
"""The tags that the export format demands, in its order."""
UNKNOWN = "?"
AS_BEFORE = "#"
"""As a value, it stands for the value in the game before."""
FROM_NOW_ON = "##"
"""Before a value, it gives that value to the later games too."""

_USUAL_SPELLINGS = {name.lower(): name for name in (*MANDATORY_TAGS, "Auction", "Play", "Note")}
_NOT_IN_A_LINE = re.compile(r"\r\n|[\x00-\x08\n-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]")


def usual_spelling(name: str) -> str:
    return _USUAL_SPELLINGS.get(name.lower(), name)


def has_section(name: str) -> bool:
    """Whether lines of data may follow this tag. The lines that follow a Note are more Notes."""
    return name in ("Auction", "Play", "Note") or name.lower().endswith("table")


def one_line(text: str) -> str:
    """The text with a space for each line break or control character."""
    return _NOT_IN_A_LINE.sub(" ", text)


def escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')


def tag_line(name: str, value: str) -> str:
    if value == AS_BEFORE or value.startswith(FROM_NOW_ON):
        value = " " + value  # So that it is read as text
    return f'[{name} "{escaped(one_line(value))}"]'
