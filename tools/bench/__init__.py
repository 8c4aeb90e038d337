"""Speed, memory and strength targets. Each module here that has a `measure()` yields its figures."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    measured: str
    target: str = ""
    met: bool | None = None  # None for a figure that has no target

    def __str__(self) -> str:
        verdict = {True: "ok", False: "MISS", None: ""}[self.met]
        return f"{verdict:4}  {self.name}: {self.measured}" + (f"  (target: {self.target})" if self.target else "")
