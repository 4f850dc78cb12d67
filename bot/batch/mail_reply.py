"""What a mail program needs to open a draft as a reply in its thread."""

import re

from ...corpus.posts import Thread
from ...corpus.reading.made_up_ids import MADE_UP_ID_DOMAIN
from ...corpus.reading.mail.headers import list_address_of

# A comma or a question mark would add a recipient or a header.
_PLAIN_ADDRESS = re.compile(r"[\w.+='-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")


def reply_headers(thread: Thread) -> dict[str, str]:
    """Only those that are known. A private thread is never copied to a list."""
    asker = thread.posts[0].author
    newest = next(post for post in reversed(thread.posts) if post.author == asker)
    addresses = {"to": asker, "cc": "" if thread.private else list_address_of(newest.headers)}
    headers = {name: address for name, address in addresses.items() if _PLAIN_ADDRESS.fullmatch(address)}
    if "@" in newest.id and not newest.id.endswith(MADE_UP_ID_DOMAIN):
        headers["in-reply-to"] = f"<{newest.id}>"
    return headers
