"""From a generated network to its files, none of which appears unless the recount is exact."""

import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager
from typing import Annotated, NamedTuple

from typer import Option

import cliquenet as cn
from cliquenet._support.atomic import staged
from cliquenet._support.paths import is_stream
from cliquenet._support.progress import long_calls_show_progress
from cliquenet._support.threads import stoppable_pool, thread_count
from cliquenet.cli.outputs import check_outputs, is_stdout
from cliquenet.io.writers._labels import numbered_from_one
from cliquenet.io.writers._rows import encoded
from cliquenet.io.writers.cliques import clique_lines, require_clique_file
from cliquenet.io.writers.networks import EXTENSIONS, writer_for
from cliquenet.network import derived

Output = Annotated[
    str | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help=f"Write {EXTENSIONS}, with .gz, .bz2, .xz or .zip to compress; or - for stdout.",
    ),
]
Truth = Annotated[
    str | None,
    Option(metavar="FILE", help="Write the maximal cliques, one a line, with the output's ids."),
]


class Outputs(NamedTuple):
    output: Output = None
    truth: Truth = None

    def check(self, inputs: list[str | None]) -> None:
        if self.truth == "-" or all(map(is_stdout, self)):
            raise ValueError("--truth needs a file of its own")
        check_outputs(inputs, None if self.output == "-" else self.output, self.truth)
        if self.output is not None:
            writer_for(self.output)
        if self.truth is not None:
            require_clique_file(self.truth)

    def check_labels(self, network: cn.Network) -> None:
        """Refuse now what the files would refuse after the work."""
        if self.output is not None:
            next(writer_for(self.output).parts(network))
        if self.truth is not None:
            clique_lines(network, self.truth)

    def take_stdout(self) -> bool:
        return any(map(is_stdout, self))


def deliver(
    network: cn.Network, target: cn.CliqueDistribution | None, outputs: Outputs, threads: int | None
) -> None:
    """Files are drafted during the recount. A stream cannot be taken back, so it waits for it."""
    contents = _contents(network, target, outputs)
    files = [name for name in contents if name != "-" and not is_stream(name)]
    with ExitStack() as drafts:
        if files and thread_count(threads) > 1:
            # Writing takes one of a given number of threads. By default it only shares the CPUs.
            with stoppable_pool(1) as pool:
                pool.submit(long_calls_show_progress.set, long_calls_show_progress.get())
                recount = pool.submit(_recount, network, target, threads and threads - 1)
                for name in files:
                    drafts.enter_context(staged(name, _unless_failed(recount, contents.pop(name))))
                while wait([recount], timeout=0.1).not_done:  # On Windows, Ctrl-C ends no wait.
                    pass
                recount.result()
        else:
            _recount(network, target, threads)
        for name, pieces in contents.items():
            drafts.enter_context(sent(name, pieces))


@contextmanager
def sent(name: str, pieces: Iterable[bytes]) -> Iterator[None]:
    """A file appears when the block ends. Stdout has it at once."""
    if name == "-":
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.flush()
        yield
    else:
        with staged(name, pieces):
            yield


def _contents(
    network: cn.Network, target: cn.CliqueDistribution | None, outputs: Outputs
) -> dict[str, Iterator[bytes]]:
    contents = {}
    if outputs.output is not None:
        writer = writer_for(outputs.output)
        contents[outputs.output] = encoded(writer.parts(network))
        writer.warn_of_losses(network, outputs.output)
        if outputs.truth is not None and not writer.holds_labels:
            numbered = numbered_from_one(network, outputs.output)
            network = derived(numbered, labels=range(1, numbered.n_vertices + 1))
    if outputs.truth is not None:
        n_cliques = None if target is None else target.n_cliques
        contents[outputs.truth] = clique_lines(network, outputs.truth, n_cliques)
    return contents


def _recount(
    network: cn.Network, target: cn.CliqueDistribution | None, threads: int | None
) -> None:
    if target is not None and (found := cn.clique_distribution(network, threads)) != target:
        raise RuntimeError(
            f"the recount with seed {network.info['seed']} is {found!r}, not {target!r}"
        )


def _unless_failed(recount: Future[None], pieces: Iterable[bytes]) -> Iterator[bytes]:
    for piece in pieces:
        if recount.done():
            recount.result()
        yield piece
