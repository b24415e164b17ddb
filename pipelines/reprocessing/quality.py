"""When a new result is worse than a stored one."""

from docproc_browser.schemas import Document, Fingerprint, Status

# The other statuses rank below these: they say nothing about the page.
_RANKS = {Status.NOT_A_PAGE: 1, Status.FALLBACK: 2, Status.PARTIAL: 3, Status.RENDERED: 4}


def shortcoming(new: Document, stored: Document, wanted: Fingerprint) -> str:
    """Why `new`, made for the fingerprint `wanted`, must not replace `stored`; or nothing, where it may."""
    rank, stored_rank = _RANKS.get(new.status, 0), _RANKS.get(stored.status, 0)
    # Without its body, as after --drop-content, a record's digest differs although the page may not.
    page_changed = stored.HasField("body") and stored.fingerprint.content != wanted.content
    if not stored_rank or (rank and page_changed):
        return ""  # any result of the present content beats one of the former
    known = _troubles(stored)
    troubles = [told for trouble, told in _troubles(new).items() if trouble not in known]
    cause = f" ({troubles[0]})" if troubles else ""
    lost = len(new.text) < len(stored.text) or len(new.links) < len(stored.links)
    gained = len(new.text) > len(stored.text) and not lost
    if rank < stored_rank and not (new.status == Status.PARTIAL and gained):
        return f"the new result is {Status.Name(new.status).lower()}{cause}"
    if rank == stored_rank and troubles and lost:
        return f"the new result has less text or fewer links{cause}"
    return ""


def _troubles(document: Document) -> dict[str, str]:
    diagnostics = document.diagnostics
    return {
        **{problem.code: problem.message for problem in diagnostics.problems},
        **{missing.url: f"{missing.url} is missing" for missing in diagnostics.missing_dependencies},
        **{error.message: error.message for error in diagnostics.script_errors},
    }
