"""The command group. Each command lives in the module of its name and is imported only when it runs."""

import atexit
import errno
import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import click

from ...corpus.errors import BadInput
from ..collector import collect_seldom

SUMMARIES = {
    "diagnose": "Name the cause of one post, mail or log, and write the reply.",
    "job": "Look at the live pool, and explain a job or all of yours.",
    "strip": "Print only what the author newly wrote.",
    "check": "Find mistakes in submit, DAG and config files.",
    "explain": "Explain a code, a cause, a guide or a setting.",
    "causes": "List the known causes, or write and check your own.",
    "guides": "List the how-to guides, or print one.",
    "batch": "Triage an archive, one row per thread.",
    "mail": "Draft replies to list mail.",
    "slack": "Answer in Slack.",
    "import": "Add an archive to the site's own threads.",
    "review": "Confirm or correct the labels of the site's threads.",
    "train": "Fit the model on the bundled and the site's threads.",
    "evaluate": "Measure accuracy on posts that were not trained on.",
    "export": "Write the site's threads and labels as JSON Lines.",
    "forget": "Remove a thread or a sender from the site's store.",
    "doctor": "Check settings, store, model, causes and logins.",
}
_NEARLY_FULL_BYTES = 1 << 20


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        return import_module(f".{module}", __package__).command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(SUMMARIES.items()))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # The reader, such as `head`, has enough.
            _discard_output()
            ctx.exit(0)
        except BadInput as error:
            problem = str(error)
        except OSError as error:
            problem = _line_for(error)
        click.echo(f"condor-triage: {' '.join(problem.split())}", err=True)
        raise click.exceptions.Exit(2)


def _line_for(error: OSError) -> str:
    if error.filename:
        return f"{error.filename}: {error.strerror}"
    if error.errno not in (errno.ENOSPC, errno.EDQUOT):
        return str(error)
    from shutil import disk_usage
    from tempfile import gettempdir

    from ..home import Home

    # A failed write doesn't say which file it was to.
    folders = [Home.find().data]
    with suppress(OSError):
        folders.append(Path(gettempdir()))
    full = [str(folder) for folder in folders if folder.exists() and disk_usage(folder).free < _NEARLY_FULL_BYTES]
    try:
        sys.stdout.flush()
    except OSError:
        _discard_output()
    return f"{' or '.join([*full, 'the output'])}: {error.strerror}"


def _discard_output() -> None:
    """Python would complain again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="condor-triage")
def main() -> None:
    """Read a post about HTCondor trouble, name the cause, and write the reply."""
    collect_seldom()
    # Or the collector would walk every object once more at exit.
    atexit.register(gc.freeze)
    # The arrays are too small to gain from NumPy's threads, which take time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
