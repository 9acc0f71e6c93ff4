"""Files of questions and long tables, and the bank's pages as it grows."""

from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.clients import Client, enrol
from benchmarks.timing import seconds, spread
from tests.serving import served
from trainer.files.tables import TableLimits, read_table, write_table
from trainer.school import School, people, written
from trainer.store.people import Role
from trainer.words.language import language

WORDS = "señal ficha sabot apuesta pago carta mesa turno cliente seguro banca corte".split()  # noqa: SIM905
HEADER = ("round", "action", "seat", "card", "amount")


def simulated_gift(rng, count):
    def words(n):
        return " ".join(rng.choices(WORDS, k=n))

    return "\n\n".join(
        f"// [tag:{words(1)}]\n{words(12)} {rng.random()} {{={words(3)} ~{words(4)} ~{words(5)}}}"
        for _ in range(count)
    )


def read_through(source):
    limits = TableLimits(1 << 30, 10**6, 1 << 30)
    for _ in read_table(Path("log"), source, dict.fromkeys(HEADER, ()), HEADER, limits).rows:
        pass


def tables(rng):
    for kind, count in (("csv", 1000), ("csv", 1_000_000), ("xlsx", 1000), ("xlsx", 50_000)):
        rows = [(n // 20, "deal", rng.randint(1, 7), "Ah", n % 500) for n in range(count)]
        file = BytesIO()
        writing = seconds(partial(write_table, file, kind, language("es"), HEADER, rows))
        reading = seconds(partial(read_through, file))
        yield f"{kind}, {count:,} rows", f"write {writing:.2f} s, read {reading:.2f} s"


def bank(rng, files, each):
    with TemporaryDirectory() as folder:
        school = School(Path(folder))
        [name] = enrol(school, 1, Role.PIT_BOSS)
        for _ in range(files):
            text = simulated_gift(rng, each)
            took = seconds(partial(written.import_gift, school, people.find(school, 1), text))
        yield f"import {each:,} questions", f"{took:.2f} s"
        school.db.close()
        with served(data=folder) as server:
            client = Client(server.url, name)
            preview = partial(client.post, "/desk/questions/import", {"pasted": text})
            yield f"preview {each:,} questions", f"{seconds(preview):.2f} s"
            for path in ("", "?q=senal+PAGO&tag=mesa", "/1"):
                get = partial(client.get, f"/desk/questions{path}")
                times = [seconds(get) for _ in range(21)][1:]
                yield f"/desk/questions{path}, {files * each:,} questions", spread(times)


def run(rng):
    yield from bank(rng, 1, 100)
    yield from bank(rng, 4, 5000)
    yield from tables(rng)
