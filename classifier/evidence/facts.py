"""A typed value, with the line that it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .lines import Line


@dataclass(frozen=True)
class Fact:
    kind: str
    value: str
    line: Line
    """It gives the fact's turn, job and host."""
    details: Mapping[str, str] = field(default_factory=dict)

    @property
    def matching_values(self) -> tuple[str, ...]:
        """What a condition may ask for. No value stands for any, and a hold code alone for all of its subcodes."""
        return "", self.value, self.value.partition("/")[0]

    def has_value(self, value: str) -> bool:
        return value in self.matching_values
