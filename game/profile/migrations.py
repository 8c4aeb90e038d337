"""Reading what earlier releases wrote. Nothing here trusts a field's type: the readers check those afterwards."""

import re
from typing import Any

_ESCAPE = r'(?m)\\(["\\])(?=("\]$)?)'  # and whether the value ends with it


def from_format_1(document: dict[str, Any]) -> dict[str, Any]:
    """It doubled each backslash in a kept game's tags. Its `current` has no time, which its readers give it."""
    if isinstance(text := document.get("pdn"), str):
        tags, gap, moves = text.partition("\n\n")
        tags = re.sub(_ESCAPE, lambda escape: escape[0] if escape[1] == '"' else "\\ " if escape[2] else "\\", tags)
        return document | {"pdn": tags + gap + moves}
    if isinstance(inside := document.get("documents"), dict):
        migrated = {key: from_format_1(each) if isinstance(each, dict) else each for key, each in inside.items()}
        return document | {"documents": migrated}
    return document
