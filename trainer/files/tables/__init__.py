"""The one reader and the one writer of CSV and XLSX."""

from trainer.files.tables.cells import Row
from trainer.files.tables.reading import Table, read_table
from trainer.files.tables.sizes import TableLimits
from trainer.files.tables.writing import MIMETYPES, Format, write_table

__all__ = ["MIMETYPES", "Format", "Row", "Table", "TableLimits", "read_table", "write_table"]
