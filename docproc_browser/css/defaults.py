"""How elements look where a page has no style of its own."""

from pathlib import Path

from docproc_browser.css.syntax import split_items, split_on

USER_AGENT_SHEET = Path(__file__).with_name("user-agent.css").read_text("utf-8")


def elements_with(name: str, values: str) -> set[str]:
    """The elements whose tag alone gives a property one of these space-separated values."""
    wanted = [f"{name}: {value};" for value in values.split()]
    heads = [head for head, body in split_items(USER_AGENT_SHEET) if any(each in (body or "") for each in wanted)]
    return {selector for head in heads for selector in split_on(head, ",") if selector.isalnum()}
