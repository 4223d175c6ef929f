"""A comparison for people: its tables, its summary and its page. Only public members are read."""

from cliquenet.presentation.collections import pooled_overview, pooled_page, pooled_table
from cliquenet.presentation.overview import overview
from cliquenet.presentation.pages import page
from cliquenet.presentation.sentences import summary
from cliquenet.presentation.tables import table

__all__ = ["overview", "page", "pooled_overview", "pooled_page", "pooled_table", "summary", "table"]
