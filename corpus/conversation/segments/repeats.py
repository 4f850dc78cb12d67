"""Recognises text that a thread already holds, however a mailer has re-wrapped it."""

from ...lazy_regex import regex

_WORD = regex(r"\w+")
_PARAGRAPH_BREAK = regex(r"\n[ \t]*\n")
_EDGE = 100_000
"""Longer text is compared by this many characters at each end."""
_MAX_PARAGRAPHS = 2000
_MAX_PHRASES = 1_000_000
_MIN_NEW_SHARE = 0.25


class SeenText:
    """Holds every run of three words. They are worked out only once there is a quote to compare."""

    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._words: set[str] = set()
        self._phrases: set[int] = set()
        self._quotes: set[str] = set()

    def add(self, text: str) -> None:
        self._waiting.append(text)

    def unseen_part(self, quote: str) -> str:
        """The paragraphs of a quote that are new, which from now on count as seen."""
        if quote in self._quotes:
            return ""
        self._quotes.add(quote)
        while self._waiting and len(self._phrases) < _MAX_PHRASES:
            words = _words_of(self._waiting.pop())
            self._words.update(words)
            self._phrases.update(_phrases_of(words))
        if self._words:
            quote = "\n\n".join(filter(self._is_new, _PARAGRAPH_BREAK.split(quote, _MAX_PARAGRAPHS)))
        self.add(quote)
        return quote

    def _is_new(self, paragraph: str) -> bool:
        words = _words_of(paragraph)
        if phrases := _phrases_of(words):
            return len(phrases - self._phrases) > _MIN_NEW_SHARE * len(phrases)
        return not self._words.issuperset(words)


def _words_of(text: str) -> list[str]:
    return _WORD.findall(text if len(text) <= 2 * _EDGE else f"{text[:_EDGE]} {text[-_EDGE:]}")


def _phrases_of(words: list[str]) -> set[int]:
    return set(map(hash, zip(words, words[1:], words[2:], strict=False)))
