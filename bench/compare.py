"""Runs cliquenet side by side with its peers, checks that they agree, and prints the table."""

import argparse
import sys
from pathlib import Path

import networkit
from tabulate import tabulate

import cliques
import directed
import experiments
import families
import generators
import groups
import interrupts
import lookalikes
import many
import measures
import reading
import rewiring
import verdicts
import writing
from harness import Bench

TOPICS = (
    *(generators, lookalikes, cliques, measures, families, rewiring, directed, verdicts, groups),
    *(experiments, many, writing, reading, interrupts),
)
GROUPS = {group.__name__: group for topic in TOPICS for group in topic.GROUPS}
# These take many minutes, or many gigabytes.
ON_REQUEST = {
    group.__name__: group for topic in TOPICS for group in getattr(topic, "ON_REQUEST", [])
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choices = f"by default: {', '.join(GROUPS)}; on request: {', '.join(ON_REQUEST)}"
    parser.add_argument("groups", nargs="*", help=choices)
    parser.add_argument(
        "--networks",
        type=Path,
        default=Path(__file__).resolve().parents[2] / "shared" / "networks",
        help="the folder of public networks",
    )
    parser.add_argument("--rounds", type=int, default=3, help="the median of this many counts")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - {*GROUPS, *ON_REQUEST}:
        parser.error(f"no such group: {', '.join(unknown)}")

    networkit.setNumberOfThreads(1)
    bench = Bench(arguments.networks, arguments.rounds)
    rows = []
    for name in arguments.groups or GROUPS:
        try:
            for row in (GROUPS | ON_REQUEST)[name](bench):
                missed = ", missed" * (row.met is False)
                target = f" (target {row.target}{missed})" * bool(row.target)
                print(f"{row.work}: {row.figures}, {row.result}{target}", file=sys.stderr)
                rows.append(row[:4])
        except FileNotFoundError as error:
            print(f"skipping the rest of {name}: {error}", file=sys.stderr)
    print(tabulate(rows, ["Work", "Against", "Ours / theirs", "Result"], "github"))


if __name__ == "__main__":
    main()
