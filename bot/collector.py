"""The setting of Python's garbage collector, for a process that is the bot's own."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def collect_seldom() -> None:
    """Loading and training make millions of objects that last, and reference counting frees most of the others."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
