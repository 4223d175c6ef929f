"""Which format a file has, by its name and by how it begins."""

import re

from cliquenet._support.paths import extension_of
from cliquenet.errors import FormatError

_EXTENSIONS = {
    "edgelist": (),  # Also any extension not listed here.
    "csv": (".csv",),
    "tsv": (".tsv", ".tab"),
    "groups": (".jsonl",),
    "memberships": (),
    "matrix": (),
    "gmt": (".gmt",),
    "hif": (".hif", ".json"),
    "hmetis": (".hgr",),
    "adjlist": (".adjlist",),
    "sif": (".sif",),
    "gml": (".gml",),
    "graphml": (".graphml", ".xml"),
    "gexf": (".gexf",),
    "pajek": (".net", ".paj", ".pajek"),
    "mtx": (".mtx", ".mm"),
    "metis": (".graph", ".metis"),
    "dimacs": (".clq", ".col", ".dimacs", ".gr"),
    "graph6": (".g6", ".graph6"),
    "sparse6": (".s6", ".sparse6"),
}
FORMATS = tuple(_EXTENSIONS)
EDGE_TABLES = ("edgelist", "csv", "tsv")
GROUP_FORMATS = ("groups", "memberships", "gmt", "hif", "hmetis")

# Atomic groups, since before Python 3.11.5 a possessive repeat of a group can match wrongly.
MATRIX_MARKET = r"(?>(?:\s|[%#](?!%?MatrixMarket)[^\r\n]*)*)%{1,2}MatrixMarket"
_XML = r"(?>(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*)"
# How each begins, after its own kind of preamble.
_HEADERS = {
    "mtx": MATRIX_MARKET,
    "pajek": r"(?>(?:\s|%[^\r\n]*)*)\*(?i:vertices|network)\s",
    "graphml": _XML + r"<(?:\w+:)?graphml\b",
    "gexf": _XML + r"<(?:\w+:)?gexf\b",
    "gml": r"(?>(?:\s|(?:#|Creator\s|Version\s)[^\r\n]*)*)graph\s*\[",
    "dimacs": r"(?>(?:\s|c\b[^\r\n]*)*)p[ \t]+[a-z]{2,}[ \t]+\d+[ \t]+\d+\s*?[\r\n](?!p\s)",
    "graph6": r">>graph6<<",
    "sparse6": r">>sparse6<<",
    "groups": r"# cliquenet groups",
    "hif": r'\s*\{\s*"',
}
_NO_TABLE = (
    r"\s*<(?:[?!]|(?i:html|graph|gxl)\b)"
    r'|\s*(?:\[\s*[\[{]|\[["\d][^\]\r\n]*,[^\]\r\n]*\],?\s*(?:\[|\Z))'
    r"|(?>(?:\d+ [^\d\s][^\r\n]*\r?\n)+)#\s*\n\d+ \d+\s"
)
# Text that could pass for a table, and names that an edge list must not be written under.
_FOREIGN = {
    *(".dl", ".dot", ".gdf", ".gv", ".lgl", ".tgf", ".vna"),
    *(".mat", ".npy", ".npz", ".parquet", ".pdf", ".pickle", ".png", ".tar", ".xls", ".xlsx"),
    *(".7z", ".br", ".graphmlz", ".lz", ".lz4", ".lzma", ".rar", ".tgz", ".z", ".zst", ".zstd"),
}
OTHER_FORMATS = "unpack it, save its edges as CSV, or load it in Python and pass it to as_network"


def format_of(name: str, format: str | None) -> str:
    """One of FORMATS, or the extension of a known format that is not among them."""
    if format is not None:
        if str(format).lower() not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
        return format.lower()
    extension = extension_of(name)
    if extension in _FOREIGN:
        return extension
    return next((key for key, known in _EXTENSIONS.items() if extension in known), "edgelist")


def refuse_foreign_extension(format: str) -> None:
    if format in _FOREIGN:
        raise FormatError(
            f"cliquenet does not read {format} files; {OTHER_FORMATS}, or pass format= (--format) "
            "if the name misleads"
        )


def refuse_other_format(name: str, instead: str) -> None:
    """Plain rows under the extension of a format such as .npz would mislead its reader."""
    if format_of(name, None) in (*_FOREIGN, *GROUP_FORMATS, "adjlist"):
        raise ValueError(
            f"cliquenet cannot write these to {extension_of(name)} files; use {instead}"
        )


def declared_format(opening: str, name: str, given: str | None) -> str:
    """A format's own header wins over the extension. An option wins unless it must misread."""
    found = next((f for f, mark in _HEADERS.items() if re.match(mark, opening, re.DOTALL)), None)
    declared, expected = found or format_of(name, None), format_of(name, given)
    # Each format of groups has its own kind of row, which "groups" would take for members.
    if given is None or (expected == "groups" and declared in GROUP_FORMATS):
        expected = declared
    if expected in EDGE_TABLES and found:
        raise FormatError(
            f"line 1: this is no edge list; pass format='{found}' (--format {found})", 1
        )
    if expected in EDGE_TABLES and re.match(_NO_TABLE, opening):
        raise FormatError(
            f"line 1: this is a web page, XML, JSON or TGF, and no table; {OTHER_FORMATS}", 1
        )
    return expected
