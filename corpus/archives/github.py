"""GitHub issues, as `gh issue list --json` and the REST API give them.

`gh` puts an issue's comments inside it. The REST API only counts them there, and gives them as a list of their own.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ..errors import BadInput
from ..posts import MAX_POST_BYTES, Post, Thread, too_large
from ..reading.decoding import tidy_text
from ..reading.made_up_ids import made_up_id
from .dates import parse_date
from .files import InputFile
from .items import Item
from .json_rows import json_values
from .tally import Skipped, counted

Entry = dict[str, Any]

_JSON_START = re.compile(r'[\s\[]*+\{\s*+"')
_GITHUB_FIELD = re.compile(
    r'"(?:repository_url|issue_url)":\s{0,9}"http|"(?:author|user)":\s{0,9}\{[^{}]{0,300}"login"'
)
_ISSUE_FIELD = re.compile(r'"(?:number|createdAt|comments)":')
_OWN_FIELD = re.compile(r'"(?:subject|posts|answer|cause|date)":')
_ISSUE_ADDRESS = re.compile(r"/([\w.-]{1,100}/[\w.-]{1,100})/(issues|pull)/(\d{1,12})(?:#|$)")
# An issue template's hints, which the page doesn't show.
_HIDDEN = re.compile(r"^<!--[^<]{0,5000}?-->\n?", re.MULTILINE)
# gh leaves "[bot]" off the name of a comment's author.
_BOTS = ("github-actions", "stale", "dependabot")


def looks_like_github(head: str) -> bool:
    if not _JSON_START.match(head) or _OWN_FIELD.search(head):
        return False
    return bool(_GITHUB_FIELD.search(head) or ('"title":' in head and _ISSUE_FIELD.search(head)))


class GitHubIssues:
    """Gathers a run's issues and comments, which may come in any order and from several files."""

    def __init__(self) -> None:
        self._issues: list[tuple[str, Entry]] = []
        self._comments: defaultdict[str, dict[str, tuple[str, Entry]]] = defaultdict(dict)

    def add(self, file: InputFile) -> Iterator[Skipped]:
        for number, entry in enumerate(_entries(json_values(file)), 1):
            name = f"{file.name}, entry {number}"
            if not isinstance(entry, dict):
                yield Skipped(name, "is not an issue or a comment")
            elif entry.get("pull_request") or "/pull/" in _web_address(entry):
                yield Skipped(name, "pull requests and their comments", routine=True)
            elif "issue_url" in entry:
                self._comments[_issue_id(entry)][str(entry.get("id", name))] = name, entry
            else:
                self._issues.append((name, entry))

    def items(self, notes: list[str]) -> Iterator[Item | Skipped]:
        incomplete = 0
        for name, issue in self._issues:
            comments = issue.get("comments")
            if not isinstance(comments, list):
                stated, comments = comments, [each for _, each in self._comments.get(_issue_id(issue), {}).values()]
                incomplete += isinstance(stated, int) and stated > len(comments)
            yield Item(name, partial(_thread, issue, comments), len(str(issue.get("body"))))
        for issue_id in sorted(self._comments.keys() - {_issue_id(issue) for _, issue in self._issues}):
            for name, _ in self._comments[issue_id].values():
                yield Skipped(name, "is a comment on an issue that is not in the input")
        if incomplete:
            notes.append(
                f"The input lacks comments on {counted(incomplete, 'issue')}, which may therefore seem unanswered. "
                "Add what `gh api --paginate repos/OWNER/NAME/issues/comments` prints."
            )


def _entries(values: list[Any]) -> Iterator[Any]:
    """A page is a list, or a search result with "items"; `gh api --slurp` gives a list of pages."""
    for page in values:
        entries = page.get("items") if isinstance(page, dict) else page
        yield from entries if isinstance(entries, list) else [page]


def _web_address(entry: Entry) -> str:
    return _text(entry, "html_url") or _text(entry, "url")


def _issue_id(entry: Entry) -> str:
    """Such as owner/name#7, or just the number where the export has no address."""
    found = _ISSUE_ADDRESS.search(_text(entry, "issue_url") or _web_address(entry))
    return f"{found[1]}#{found[3]}" if found else _text(entry, "number")


def _thread(issue: Entry, comments: list[Any]) -> Thread:
    if "body" not in issue:
        raise BadInput('has no "body"; ask gh for --json number,title,body,author,createdAt,url,comments')
    question = replace(_post(issue), subject=_text(issue, "title").strip())
    if not (question.body or question.subject):
        raise BadInput("is empty")
    question = replace(question, id=_issue_id(issue) or made_up_id(question))
    replies = [
        replace(_post(comment), id=f"{question.id}-{_comment_id(comment) or number}", references=(question.id,))
        for number, comment in enumerate(comments, 1)
        if isinstance(comment, dict) and not comment.get("isMinimized")
    ]
    replies.sort(key=lambda post: post.date.timestamp() if post.date else 0)
    return Thread(question.id, question.subject, (question, *replies), question.url)


def _comment_id(comment: Entry) -> str:
    """The address's own, which is the same from gh as from the API."""
    return _web_address(comment).partition("#")[2] or _text(comment, "id")


def _post(entry: Entry) -> Post:
    if len(body := _text(entry, "body")) > MAX_POST_BYTES:
        raise too_large("a post in it")
    author = found if isinstance(found := entry.get("author") or entry.get("user"), dict) else {}
    login = _text(author, "login")
    is_bot = author.get("is_bot") or author.get("type") == "Bot" or login in _BOTS
    return Post(
        id="",
        body=_HIDDEN.sub("", body).strip("\n"),
        author=login.lower(),
        author_name=_text(author, "name") or login,
        date=parse_date(_text(entry, "createdAt") or _text(entry, "created_at")),
        headers={"auto-submitted": "auto-generated"} if is_bot else {},
        url=_web_address(entry),
    )


def _text(entry: Entry, field: str) -> str:
    value = entry.get(field)
    return tidy_text(str(value)) if isinstance(value, str | int) else ""
