"""Puts faults into renderers, which are processes of their own."""

from pkgutil import resolve_name

from docproc_browser.supervisor import process

_BOOT = process._BOOT


def in_renderers(patch, code):
    """Renderers that start from now on run this Python first. `patch` is setattr, or monkeypatch's."""
    before, start, rest = _BOOT.partition("import docproc_browser")
    patch(process, "_BOOT", f"{before}exec({code!r}); {start}{rest}")


def setting(path, value):
    """Code that changes one of our names, given as MODULE:NAME."""
    module, name = path.split(":")
    return f"import docproc_browser.{module} as module; module.{name} = {value!r}"


def breaking(path, trigger="", crashes=False):
    """Code that makes one of our functions raise, or end the process, where an argument holds `trigger`."""
    return f"from tests.faults import break_function; break_function({path!r}, {trigger!r}, {crashes})\n"


def break_function(path, trigger, crashes):
    owner, name = f"docproc_browser.{path}".replace(":", ".").rsplit(".", 1)
    original = getattr(resolve_name(owner), name)

    def broken(*arguments, **options):
        values = [each for value in arguments for each in (value if isinstance(value, list) else [value])]
        told = [value for value in values if isinstance(value, str | bytes) or hasattr(value, "tag")]
        if not trigger or any(trigger in str(getattr(value, "html", value)) for value in told):
            if crashes:
                import ctypes

                ctypes.string_at(0)
            raise RuntimeError("a fault")
        return original(*arguments, **options)

    setattr(resolve_name(owner), name, broken)
