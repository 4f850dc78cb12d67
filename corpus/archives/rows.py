"""A thread as one row of JSON Lines or CSV, in and out."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from ..errors import BadInput
from ..posts import Attachment, Post, Thread
from ..reading import post_from_text
from ..reading.decoding import tidy_text
from ..reading.made_up_ids import made_up_id
from ..reading.mail.headers import parse_sender
from ..store.post_json import post_fields
from .dates import parse_date

FORMAT = 1

_ASKER, _ANSWERER = "asker", "answerer"
_YES = ("true", "yes", "y", "1", "x")


def row_of_thread(thread: Thread) -> dict[str, Any]:
    """Ready for json.dumps. `thread_of_row` gives the same thread back."""
    return {
        "format": FORMAT,
        "id": thread.id,
        "subject": thread.subject,
        "url": thread.url,
        "private": thread.private,
        "cause": thread.cause,
        "posts": [post_fields(post) for post in thread.posts],
    }


def thread_of_row(values: Any) -> Thread:
    row = _fields(values, "is not a JSON object")
    if isinstance(found := row.get("format"), int) and found > FORMAT:
        raise BadInput(f"has format {found}, from a newer release; this one reads format {FORMAT}")
    subject = _text(row, "subject").strip()
    posts = _listed_posts(row) if row.get("posts") else _question_and_answer(row, subject)
    return Thread(
        id=_id(row) or posts[0].id,
        subject=subject or posts[0].subject,
        posts=posts,
        url=_text(row, "url").strip(),
        private=str(row.get("private")).strip().lower() in _YES,
        cause=_text(row, "cause").strip() or None,
    )


def _question_and_answer(row: dict[str, Any], subject: str) -> tuple[Post, ...]:
    if "body" not in row:
        raise BadInput('has no "body"')
    body = _text(row, "body")
    if not (body.strip() or subject):
        raise BadInput("is empty")
    # Read as `diagnose` reads it, since a body may be a whole pasted mail or an HTML page.
    pasted = post_from_text(body, "its body") if body.strip() else Post("", "")
    name, address = parse_sender(_text(row, "author").strip()[:1000])
    question = replace(
        pasted,
        subject=subject or pasted.subject,
        author=address or name.lower() or pasted.author,
        author_name=name or pasted.author_name,
        date=_date(row) or pasted.date,
        url=_text(row, "url").strip(),
    )
    question = replace(question, id=_id(row) or made_up_id(question))
    if not (answer := _text(row, "answer")).strip():
        return (question,)
    reply = Post(f"{question.id}#answer", answer, question.subject, _ANSWERER, references=(question.id,))
    return replace(question, author=question.author or _ASKER), reply


def _listed_posts(row: dict[str, Any]) -> tuple[Post, ...]:
    posts = tuple(_post(_fields(values, "has a post that is not an object")) for values in _list(row, "posts"))
    if not any(post.body.strip() or post.subject or post.attachments or post.notes for post in posts):
        raise BadInput("is empty")
    return posts


def _post(fields: dict[str, Any]) -> Post:
    files = [_fields(file, "has an attachment that is not an object") for file in _list(fields, "attachments")]
    headers = _fields(fields.get("headers") or {}, 'has "headers" that are not an object')
    post = Post(
        id=_id(fields),
        body=_text(fields, "body"),
        subject=_text(fields, "subject"),
        author=_text(fields, "author"),
        author_name=_text(fields, "author_name"),
        date=_date(fields),
        references=tuple(tidy_text(str(reference)) for reference in _list(fields, "references")),
        attachments=tuple(Attachment(_text(file, "name"), _text(file, "text")) for file in files),
        notes=tuple(tidy_text(str(note)) for note in _list(fields, "notes")),
        headers={name: _text(headers, name) for name in headers},
        url=_text(fields, "url"),
    )
    return post if post.id else replace(post, id=made_up_id(post))


def _fields(values: Any, problem: str) -> dict[str, Any]:
    if not isinstance(values, Mapping):
        raise BadInput(problem)
    return {key.strip().lower(): value for key, value in values.items()}


def _text(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key)
    if isinstance(value, bool | list | dict):
        raise BadInput(f'has a "{key}" that is not text')
    return "" if value is None else tidy_text(str(value))


def _id(fields: dict[str, Any]) -> str:
    return _text(fields, "id").strip()


def _list(fields: dict[str, Any], key: str) -> list[Any]:
    if not isinstance(values := fields.get(key) or [], list | tuple):
        raise BadInput(f'has "{key}" that are not a list')
    return list(values)


def _date(fields: dict[str, Any]) -> datetime | None:
    return parse_date(_text(fields, "date"))
