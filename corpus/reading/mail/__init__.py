"""Mail as it really comes: a message's bytes become a Post."""

from ..html_text import html_to_text
from .message import parse_message, split_digest

__all__ = ["html_to_text", "parse_message", "split_digest"]
