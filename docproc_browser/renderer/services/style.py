"""Properties, values and declaration blocks. A block is known by its text."""

from docproc_browser.renderer.css import computed, declarations, properties, shorthands, units
from docproc_browser.renderer.css.declarations import parse_block
from docproc_browser.renderer.css.memo import remember_short
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service

_CANVAS_FONT_SIZE = 10
_INLINE_WEIGHTS = {False: 30, True: 45}  # by importance; renderer/css/cascade.py has those of sheets


@service
def name_for_attribute(_realm: Realm, key: str) -> str | None:
    return properties.name_for_attribute(key)


@service
def attribute_names(_realm: Realm) -> list[str]:
    return properties.attribute_names()


@service
def computed_names(_realm: Realm) -> list[str]:
    return [name for name, row in properties.properties().items() if row.initial]


@service
def describe(_realm: Realm, written: str) -> tuple[str, str, bool, tuple[str, ...]] | None:
    """A property's usual name, its initial value, whether it is inherited, and its longhands."""
    name = properties.canonical_name(written)
    if name is None:
        return None
    row = properties.properties().get(name, properties.Property(inherited=True))
    return name, row.initial, row.inherited, row.longhands


@service
def describe_box(realm: Realm) -> dict[str, object]:
    return {name: describe(realm, name) for name in properties.BOX_PROPERTIES}


@service
def read(_realm: Realm, text: str, quirks: bool, written: str) -> str:
    name = properties.canonical_name(written)
    return declarations.value_of(parse_block(text, quirks), name) if name else ""


@service
def write(_realm: Realm, text: str, quirks: bool, written: str, value: str, important: bool) -> str | None:
    name = properties.canonical_name(written)
    return name and declarations.with_value(text, name, value, important, quirks)


@service
def is_important(_realm: Realm, text: str, quirks: bool, written: str) -> bool:
    name, block = properties.canonical_name(written), parse_block(text, quirks)
    return name is not None and all(each in block and block[each].important for each in properties.longhands_of(name))


@service
def names(_realm: Realm, text: str, quirks: bool) -> list[str]:
    return list(parse_block(text, quirks))


@service
def serialize(_realm: Realm, text: str, quirks: bool) -> str:
    return declarations.serialize(parse_block(text, quirks))


@service
def cascaded(_realm: Realm, text: str, quirks: bool) -> dict[str, declarations.Cascaded]:
    """The values of a style attribute, by longhand."""
    return _cascaded(text, quirks)


@remember_short
def _cascaded(text: str, quirks: bool) -> dict[str, declarations.Cascaded]:
    block = parse_block(text, quirks)
    return {name: declarations.cascaded(each, name, _INLINE_WEIGHTS[each.important]) for name, each in block.items()}


@service
def substituted(_realm: Realm, longhand: str, name: str, value: str) -> str:
    """What a declaration means for a longhand once its variables are filled in."""
    declaration = declarations.parse_declaration(f"{name}:{value}", False)
    return declaration.longhands[longhand] if declaration else "unset"


@service
def compute(_realm: Realm, name: str, value: str, font_size: float, root_size: float) -> str:
    return computed.compute(name, value, font_size, root_size)


@service
def compose(_realm: Realm, name: str, values: str) -> str:
    """A shorthand's value from those of its longhands, one a line."""
    return shorthands.compose(name, dict(zip(properties.longhands_of(name), values.split("\n"), strict=False)))


@service
def to_pixels(_realm: Realm, value: str, font_size: float, whole: float) -> float | None:
    return units.to_pixels(value, font_size, whole)


@service
def transform_matrix(_realm: Realm, value: str) -> computed.Matrix | None:
    declaration = declarations.parse_declaration(f"transform:{value}", False)
    return declaration and computed.transform_matrix(declaration.value, units.FONT_SIZE)


@service
def size_of_font(_realm: Realm, font: str) -> float:
    declaration = declarations.parse_declaration(f"font:{font}", False)
    return (declaration and units.to_pixels(declaration.longhands["font-size"], _CANVAS_FONT_SIZE)) or _CANVAS_FONT_SIZE
