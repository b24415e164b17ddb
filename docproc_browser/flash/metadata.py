"""The header, and the tags in which a movie describes itself."""

from datetime import UTC, datetime, timedelta

from docproc_browser.flash.limits import FormatError
from docproc_browser.flash.model import Definitions
from docproc_browser.flash.reader import Reader

TWIPS = 20  # in a pixel
_MAX_XMP_SIZE = 4 << 20
_MAX_FRAMES = 0xFFFF

_ATTRIBUTES = {
    0x01: "use_network",
    0x02: "swf_relative_urls",
    0x04: "no_cross_domain_cache",
    0x08: "actionscript3",
    0x10: "has_metadata",
    0x20: "use_gpu",
    0x40: "use_direct_blit",
}
_PRODUCTS = {1: "Macromedia Flex for J2EE", 2: "Macromedia Flex for .NET", 3: "Adobe Flex"}
_EDITIONS = dict(
    enumerate(["Developer", "Full Commercial", "Non-Commercial", "Educational", "Not For Resale", "Trial"])
)

_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_XMP = "{http://ns.adobe.com/xap/1.0/}"
_DUBLIN_CORE = "{http://purl.org/dc/elements/1.1/}"
_XMP_FIELDS = {
    "title": [_DUBLIN_CORE + "title"],
    "description": [_DUBLIN_CORE + "description"],
    "creator": [_DUBLIN_CORE + "creator"],
    "creator_tool": [_XMP + "CreatorTool"],
    "created": [_XMP + "CreateDate", _DUBLIN_CORE + "date"],
    "modified": [_XMP + "ModifyDate"],
}


def read_header(reader: Reader, movie: Definitions) -> None:
    width, height = reader.size()
    movie.metadata.width, movie.metadata.height = width / TWIPS, height / TWIPS
    movie.metadata.frame_rate = reader.u16() / 256
    movie.metadata.frame_count = reader.u16()


def read_background(reader: Reader, movie: Definitions) -> None:
    movie.metadata.background = movie.metadata.background or "#" + reader.take(3).hex()


def read_attributes(reader: Reader, movie: Definitions) -> None:
    flags = reader.u8()
    movie.metadata.attributes[:] = [name for bit, name in _ATTRIBUTES.items() if flags & bit]


def read_product(reader: Reader, movie: Definitions) -> None:
    product = movie.metadata.product
    product.name = _PRODUCTS.get(reader.u32(), "")
    product.edition = _EDITIONS.get(reader.u32(), "")
    product.version = f"{reader.u8()}.{reader.u8()}.{reader.signed(8)}"
    if milliseconds := reader.signed(8):
        try:
            compiled = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=milliseconds)
        except OverflowError:
            raise FormatError("the date is out of range") from None
        product.compiled = compiled.isoformat(timespec="seconds").replace("+00:00", "Z")


def read_scenes(reader: Reader, movie: Definitions) -> None:
    for field in ("scenes", "frame_labels"):
        for _ in range(min(reader.varint(), _MAX_FRAMES)):
            reader.varint()
            movie.add_name(field, reader.string())


def read_symbols(reader: Reader, movie: Definitions) -> None:
    for _ in range(reader.u16()):
        reader.u16()
        movie.add_name("symbols", reader.string())


def read_xmp(reader: Reader, movie: Definitions) -> None:
    from lxml import etree

    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(reader.rest()[:_MAX_XMP_SIZE].strip(b"\0 \t\r\n"), parser)
    except etree.XMLSyntaxError:
        root = None
    if root is None:
        raise FormatError("it is not XML")
    found: dict[str, list[str]] = {}
    # Descriptions deeper down are about the ingredients, such as imported pictures.
    for description in next(root.iter(_RDF + "RDF"), root).iterchildren(_RDF + "Description"):
        properties = [(str(name), [str(value)]) for name, value in description.items()]
        for element in description.iterchildren("{*}*"):
            items = sorted(element.iter(_RDF + "li"), key=lambda item: "x-default" not in item.values())
            properties.append((element.tag, [item.text or "" for item in items or [element]]))
        for name, values in properties:
            # Flex, and Flash 8, write the Dublin Core namespace without its last slash.
            found.setdefault(name.replace("/1.1}", "/1.1/}"), [value.strip() for value in values])
    for field, names in _XMP_FIELDS.items():
        values = [value for name in names for value in found.get(name, ()) if value]
        if values:
            setattr(movie.metadata.xmp, field, ", ".join(values) if field == "creator" else values[0])
