"""Commands in a post: typed at a prompt, pasted bare, or named in the sentence that introduces their output."""

from itertools import pairwise
from typing import NamedTuple

from ...corpus.conversation.program_output import is_command
from ...corpus.lazy_regex import regex

HOST = r"[A-Za-z0-9][\w.-]{0,100}\w"

_USER = r"[\w.-]{1,40}"
_UNIX_PROMPT = regex(
    rf"\s{{0,8}}(?:\([\w-]{{1,30}}\) )?(?:\[(?:(?P<user>{_USER})@)?(?P<host>{HOST})[^\]]{{0,100}}\](?: ?\S{{1,200}})?"
    rf"|(?P<plain_user>{_USER})@(?P<plain_host>{HOST})(?:[: ]\S{{0,200}}?)?"
    rf"|(?P<bare_host>[a-z][\w.-]{{1,40}})(?=[$#]))?"
    r" ?(?P<sign>[$#%>]) (?P<command>[a-z./$_(].*|[A-Z_]+=\S* .*)"
)
_WINDOWS_PROMPT = regex(r"\s{0,8}(?:PS )?[A-Z]:\\[^>]{0,200}> ?(\S.*)")
_NAMED = regex(
    r"`([a-z][^`]{1,300})`"
    r"|\b(condor_(?!master|schedd|startd|collector|negotiator|shadow|starter|config\b)[a-z_]+"
    r"(?: (?:-[\w:-]+|[\d.]*\d|[A-Z]\w+)){0,12})"
)
_PRINTS_NOTHING = regex(
    r"`? (?:\w+ )?(?:(?:prints|shows|returns|gives|lists|outputs|says) (?:nothing|no output)"
    r"|(?:is|comes back) (?:empty|blank))"
)
_JOB_ARGUMENT = regex(
    r"\bcondor_(?:q|rm|hold|release|history|qedit|tail|ssh_to_job)"
    r"(?: -(?!limit|match)[\w:-]+){0,4} (\d+(?:\.\d+)?)(?![\w.])"
)
_LIKE_COMMAND = regex(r"(?:[a-z][\w.-]*|\$\(.*\)\S*|_CONDOR_\S+)(?:;| [^=]|$)")
_PLAIN_WORD = regex(r"[a-z']+,?")
_CHANGES_SOMETHING = regex(
    r"(?:sudo )?(?:condor_(?:qedit|release|rm|submit|reconfig|restart|on|off)|systemctl (?:re)?start)"
)
_LONGEST_REPLY = 20_000


class Command(NamedTuple):
    text: str
    host: str = ""
    user: str = ""
    number: int = 0
    """That of its own block, which tells two runs of one command apart."""

    @property
    def job(self) -> str:
        """The job or cluster that it asks about."""
        return found[1] if (found := _JOB_ARGUMENT.search(self.text)) else ""


def typed_command(line: str) -> Command | None:
    if prompt := _UNIX_PROMPT.match(line):
        host = prompt["host"] or prompt["plain_host"] or prompt["bare_host"] or ""
        # With no host before it, "#" starts a comment and ">" a quote far more often than a command.
        if host or prompt["sign"] in "$%" or is_command(prompt["command"]):
            user = prompt["user"] or prompt["plain_user"] or ("root" if prompt["sign"] == "#" else "")
            return Command(prompt["command"], "" if host == "localhost" else host, user)
    if prompt := _WINDOWS_PROMPT.match(line):
        return Command(prompt[1])
    return None


def bare_command(line: str) -> Command | None:
    """With no prompt to go by, a plain word after the program makes it a sentence: "condor_q fails today"."""
    if not is_command(line) or line.endswith((":", ".")) or " = " in line:
        return None
    words = line.partition("|")[0].removeprefix("sudo ").split()
    plain = [word for before, word in pairwise(words) if _PLAIN_WORD.fullmatch(word) and not before.startswith("-")]
    return Command(line.strip()) if len(plain) <= (0 if "condor_" in words[0] else 2) else None


def named_command(sentence: str) -> Command | None:
    """The command whose output comes next ("condor_q -hold says:"), or that is said to print nothing."""
    named = list(_NAMED.finditer(sentence[-400:]))
    silent = [each for each in named if _PRINTS_NOTHING.match(each.string, each.end())]
    if not (chosen := silent or (named if sentence.endswith(":") else [])):
        return None
    text = chosen[-1][1] or chosen[-1][2]
    return Command(text) if is_command(text) else None


def commands_asked_in(reply: str) -> list[str]:
    """What a helper set apart to be run: on a line of its own, or in backticks."""
    lines = [line for line in reply[:_LONGEST_REPLY].split("\n") if line.strip()]
    alone = [(typed_command(line) or Command(line.strip())).text for line in lines]
    in_sentences = [
        quoted or bare for quoted, bare in _NAMED.findall(" ".join(line for line in lines if line[0] != " "))
    ]
    indented = [line.strip() for line in lines if line.startswith("    ") and _LIKE_COMMAND.match(line.strip())]
    return list(dict.fromkeys([*indented, *filter(is_command, (*alone, *in_sentences))]))


def only_looks(command: str) -> bool:
    """As a check does, and a fix doesn't."""
    return not _CHANGES_SOMETHING.match(command)


def is_said_to_print_nothing(sentence: str) -> bool:
    return bool(_PRINTS_NOTHING.search(sentence))
