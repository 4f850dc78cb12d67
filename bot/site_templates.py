"""Finds a typo in a site's templates when they are loaded, and not when the first post needs them."""

from jinja2 import TemplateSyntaxError

from ..corpus.errors import BadInput
from ..corpus.knowledge.catalog import Catalog, cause_files
from ..corpus.knowledge.cause import texts_of
from ..corpus.knowledge.templates import template_of
from ..corpus.knowledge.toml_files import line_of
from ..responses.text import check_template
from .home import Home


def check_site_templates(home: Home, catalog: Catalog) -> None:
    """Refuses only what could never be filled in. `causes check` is stricter."""
    check_template("reply.txt", home.templates)
    for cause_id, path in cause_files(home.causes).items():
        for text in texts_of(catalog.causes[cause_id]):
            try:
                template_of(text)
            except TemplateSyntaxError as error:
                at_fault = "".join(text.split("\n")[error.lineno - 1 : error.lineno]).strip() or text
                raise BadInput(f"{line_of(path, at_fault)}: bad template: {error.message}") from error
