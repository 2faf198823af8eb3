"""Writing an archive: a whole campaign, or a campaign that holds one character and no more."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import IO, Literal
from zipfile import ZipFile

from campaigns.archives import zips
from campaigns.archives.id_mapping import IdMapping, IdSet
from campaigns.archives.schema import FORMAT, VERSION, all_tables
from campaigns.archives.validation import refuse_unless_importable
from campaigns.engine.archive_columns import FileColumn
from campaigns.engine.archive_tables import ArchiveTable
from campaigns.engine.db.bulk import Row

ArchiveKind = Literal["campaign", "character", "own copy"]
# Gives these columns of a table's rows.
RowSource = Callable[[ArchiveTable, Sequence[str]], Iterable[Row]]


def write_archive(
    file: IO[bytes], source: RowSource, *, holds: ArchiveKind, name: str, game: str
) -> None:
    ids = (
        row[0] for table in all_tables() if "id" in table.carried for row in source(table, ["id"])
    )
    # The same stand-ins every time, so that a campaign and its copy have the very same archive.
    id_mapping = IdMapping(IdSet(ids), Random(FORMAT))
    counts = {}
    with ZipFile(file, "w") as zip_file:
        for table in all_tables():
            counts[table.file] = zips.write(zip_file, table.file, _lines(table, source, id_mapping))
            for column, way in table.ways.items():
                if isinstance(way, FileColumn):
                    for key, data in source(table, ["id", column]):
                        zips.write(zip_file, way.name.format(id_mapping.new_id(key)), [bytes(data)])
        zips.write_json(zip_file, zips.MANIFEST, manifest(holds, name, game) | {"rows": counts})
    refuse_unless_importable(file, counts)


def manifest(holds: ArchiveKind, name: str, game: str) -> dict[str, object]:
    return {"format": FORMAT, "version": VERSION, "holds": holds, "name": name, "game": game}


def _lines(table: ArchiveTable, source: RowSource, id_mapping: IdMapping) -> Iterator[bytes]:
    names = list(table.carried)
    for row in source(table, names):
        yield id_mapping.replace_in(zips.as_line(dict(zip(names, row, strict=True))))
