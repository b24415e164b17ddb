"""Each application as a static host would serve it, beside the data in backend/."""

import mimetypes
from pathlib import Path

from tests.frameworks.build import built, files_below

FOLDER = Path(__file__).parent
ORIGIN = "https://shop.test"
ROUTES = ("/", "/products/lamp", "/offer")  # a list, a lazily loaded page, and a move from within the router
PAGES = {
    "alpine": ("/",),
    "angular": ROUTES,
    "htmx": ("/",),
    "lit": ROUTES,
    "next": ("/", "/products/lamp/", "/offer/", "/reviews/"),
    "nuxt": ROUTES,
    "preact": ROUTES,
    "react": ROUTES,
    "solid": ROUTES,
    "svelte": ROUTES,
    "vue": ROUTES,
}
HYDRATING = ("next", "nuxt")


def expectation_of(app):
    return FOLDER / "expected" / f"{app}.json"


def responses_of(app):
    """Headers and bodies by URL. A page without a file of its own gets the application's shell."""
    files = files_below(built(app)) | files_below(FOLDER / "backend")
    for page in PAGES[app]:
        files[page[1:]] = files.get(f"{page.strip('/')}/index.html", files["index.html"])
    return {
        f"{ORIGIN}/{name}": ({"Content-Type": mimetypes.guess_type(file)[0] or "text/plain"}, file.read_bytes())
        for name, file in files.items()
    }
