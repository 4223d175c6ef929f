"""The paper's study: its runs, its claims, and the report that sets one beside the other."""

from cliquenet.study.report import reproduce

__all__ = ["reproduce"]
