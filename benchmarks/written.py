"""The question bank's pages as it grows."""

from benchmarks.casino import newly_set_up
from benchmarks.timing import spread
from trainer.school import people, written
from trainer.store.people import Role

WORDS = "señal ficha sabot apuesta pago carta mesa turno cliente seguro banca corte".split()  # noqa: SIM905


def simulated_gift(rng, count):
    def words(n):
        return " ".join(rng.choices(WORDS, k=n))

    return "\n\n".join(
        f"// [tag:{words(1)}]\n{words(12)} {rng.random()} {{={words(3)} ~{words(4)} ~{words(5)}}}"
        for _ in range(count)
    )


def run(rng):
    for count in (500, 5000, 20_000):
        with newly_set_up(pit_boss=1) as casino:
            author, boss = people.find(casino.school, 1), casino.client(Role.PIT_BOSS)
            for _ in range(count // 500):
                written.import_gift(casino.school, author, simulated_gift(rng, 500))
            for path in ("", "?q=senal+PAGO&tag=mesa", "/1"):
                times = boss.times(f"/desk/questions{path}")
                yield f"/desk/questions{path}, {count:,} questions", spread(times)
