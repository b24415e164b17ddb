"""Fields whose values the user's JavaScript gives, in the live page."""

from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError
from docproc_browser.schemas.document_pb2 import Document


def page_scripts(**sources: object) -> tuple[tuple[str, str], ...]:
    """What Render must run for this entry: each parameter is a field's name and its JavaScript."""
    if not sources:
        raise UserError('script needs a field and its JavaScript, such as total="cart.total"')
    for name, source in sources.items():
        if not isinstance(source, str) or not source.strip():
            raise UserError(f"script: the field {name} needs JavaScript, not {source!r}")
    return tuple((name, str(source)) for name, source in sources.items())


def extract_script_values(document: Document, settings: Settings, /, **sources: str) -> None:
    values = document.snapshot.script_values
    for name in sources:
        document.fields[name] = values.get(name, "null")
