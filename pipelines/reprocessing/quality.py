"""When a new result is worse than a stored one."""

from docproc_browser.schemas import Document, Fingerprint, Status

# The other statuses rank below these: they say nothing about the page.
_RANKS = {Status.NOT_A_PAGE: 1, Status.FALLBACK: 2, Status.PARTIAL: 3, Status.RENDERED: 4}
_CHANCE = frozenset({"cpu_backstop", "renderer_killed", "renderer_crashed"})


def met_chance(result: Document) -> bool:
    """Whether a clock or a kill decided the result, so that the same record may well give another."""
    return any(problem.code in _CHANCE for problem in result.diagnostics.problems)


def shortcoming(new: Document, stored: Document, wanted: Fingerprint) -> str:
    """Why `new`, made for the fingerprint `wanted`, must not replace `stored`; or nothing, where it may."""
    rank, stored_rank = _RANKS.get(new.status, 0), _RANKS.get(stored.status, 0)
    # Without its body, as after --drop-content, a record's digest differs although the page may not.
    page_changed = stored.HasField("body") and stored.fingerprint.content != wanted.content
    if not stored_rank or (rank and page_changed):
        return ""  # any result of the present content beats one of the former
    same_code = new.fingerprint.engine == stored.fingerprint.engine
    known = _troubles(stored, same_code).keys() - _CHANCE
    troubles = [told for trouble, told in _troubles(new, same_code).items() if trouble not in known]
    cause = f" ({troubles[0]})" if troubles else ""
    lost = len(new.text) < len(stored.text) or len(new.links) < len(stored.links)
    gained = not lost and (len(new.text) > len(stored.text) or len(new.links) > len(stored.links))
    if rank < stored_rank and not (new.status == Status.PARTIAL and gained):
        return f"the new result is {Status.Name(new.status).lower()}{cause}"
    if rank == stored_rank and troubles and lost:
        return f"the new result has less text or fewer links{cause}"
    return ""


def _troubles(document: Document, same_code: bool) -> dict[str, str]:
    """Other code may word the same script error differently, so then an error is known by its place."""
    diagnostics = document.diagnostics
    return {
        **{problem.code: problem.message for problem in diagnostics.problems},
        **{missing.url: f"{missing.url} is missing" for missing in diagnostics.missing_dependencies},
        **{
            each.message if same_code else f"{each.source}:{each.line}": each.message
            for each in diagnostics.script_errors
        },
    }
