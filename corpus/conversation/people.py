"""Whether two ways of naming an author mean the same person."""

from dataclasses import dataclass

from ..lazy_regex import regex

_WORD = regex(r"[^\W_]{2,}")
_ASIDE = regex(r"\([^()]*\)|\[[^\[\]]*\]")
_TITLES = {"dr", "mr", "mrs", "ms", "prof"}


@dataclass(frozen=True)
class Person:
    name: str = ""
    address: str = ""
    """A lower-case mail address or a Slack user id."""

    def __bool__(self) -> bool:
        return bool(self.name or self.address)

    @property
    def name_words(self) -> frozenset[str]:
        """Without order, since "Two, Asker" is "Asker Two"."""
        return frozenset(_WORD.findall(_ASIDE.sub("", self.name[:200]).casefold())) - _TITLES

    def is_same_as(self, other: "Person") -> bool:
        mine, theirs = self.name_words, other.name_words
        if not (self.address and other.address):
            if mine and theirs and (mine <= theirs or theirs <= mine):
                return True
            return any(words and words == person._mailbox_words for words, person in ((mine, other), (theirs, self)))
        if self.address == other.address:
            return True
        if "@" not in self.address or "@" not in other.address:
            return False
        # People write from two addresses, and archives mask the domain as "@xxxx".
        is_masked = "@xxx" in self.address or "@xxx" in other.address
        return (len(mine) > 1 and mine == theirs) or (is_masked and self._mailbox == other._mailbox)

    @property
    def _mailbox(self) -> str:
        return self.address.partition("@")[0]

    @property
    def _mailbox_words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self._mailbox[:200]))
