"""What the readers of GraphML and GEXF share: expat's events, within the stated limits."""

from xml.parsers import expat

from cliquenet.errors import FormatError
from cliquenet.io._parsed import DeclaredGraph
from cliquenet.io._source import MAX_LINE_BYTES, MAX_NESTING, Source, fault, shown
from cliquenet.network.interop.raw import WeightChoice


class XmlReader:
    """Hands each element to `enter` and `leave`, with `path` ending in it."""

    root: str
    title: str

    def __init__(self, source: Source, weights: WeightChoice) -> None:
        self.graph = DeclaredGraph(source, weights)
        self.path: list[tuple[str, dict[str, str]]] = []
        self.n_graphs = 0
        self.n_bytes = 0  # Those that the parser has had.
        self.source = source
        self.parser = expat.ParserCreate(source.encoding and "utf-8")
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.EntityDeclHandler = self._refuse_entity

    def enter(self, parent: str, tag: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def leave(self, tag: str, attributes: dict[str, str]) -> None:
        pass

    def feed(self, data: bytes) -> None:
        self.parser.Parse(data, False)
        if self.n_bytes - self.parser.CurrentByteIndex > MAX_LINE_BYTES:
            raise self.fault(f"a tag is longer than the limit of {MAX_LINE_BYTES >> 20} MiB")
        self.n_bytes += len(data)

    def read(self) -> None:
        try:
            # Unless an encoding is named, the document declares its own.
            for block in self.source.blocks() if self.source.encoding else self.source.raw_blocks:
                self.feed(block)
            self.parser.Parse(b"", True)
        except expat.ExpatError as error:
            cause = expat.errors.messages[error.code]
            raise fault(
                error.lineno,
                f"this is not well-formed XML ({cause}); is it cut short, or does it need "
                "encoding= (--encoding)?",
            ) from None
        except FormatError:
            raise
        except (LookupError, ValueError) as error:
            raise fault(1, f"the declared encoding needs encoding= (--encoding): {error}") from None
        if self.n_graphs == 0:
            raise FormatError(f"the {self.title} document has no graph")

    def fault(self, cause: str) -> FormatError:
        return fault(self.parser.CurrentLineNumber, cause)

    def _refuse_entity(self, name: str, *details: object) -> None:
        raise self.fault(
            f"the XML entity {shown(name)} is refused: entities can expand without limit"
        )

    def _start(self, qualified_tag: str, attributes: dict[str, str]) -> None:
        tag = qualified_tag.rpartition(":")[2]
        parent = self.path[-1][0] if self.path else ""
        if len(self.path) == MAX_NESTING:
            raise self.fault(f"the nesting is deeper than the limit of {MAX_NESTING}")
        if not parent and tag != self.root:
            raise self.fault(f"the document is {shown(tag)}, not {self.title}")
        if (parent, tag) == (self.root, "graph"):
            self.n_graphs += 1
            if self.n_graphs > 1:
                raise self.fault("a second graph starts here; give each its own file")
        self.path.append((tag, attributes))
        self.enter(parent, tag, attributes)

    def _end(self, qualified_tag: str) -> None:
        self.leave(*self.path[-1])
        self.path.pop()
