"""Usage: run.py RINGLAB [ROW...]. Times ringlab beside its peers on the same work, and checks that they agree."""

import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import duckdb
import flint
from harness import PEERS, Bench, report, same, total


def orders_against_gp(bench: Bench, cards: str, first: int, rows: int, timed: int, target: float) -> None:
    """GP does the first `timed` of the rows, and its time is scaled to all of them."""
    work, last = f"`shuffle_order cards={cards}`", first + 2 * (timed - 1)
    ours = bench.ringlab("sweep", "shuffle_order", f"cards={cards}")
    theirs = bench.gp(f"s = 0; forstep(m = {first - 1}, {last - 1}, 2, s += znorder(Mod(2, m))); print(s)")
    same(work, total("shuffles", bench.parts("shuffle_order"), f"cards <= {last}"), theirs.output)
    peer = "GP `znorder`" + (f", scaled from the first {timed:,} rows" if timed < rows else "")
    report(work, ours, peer, theirs.scaled(rows / timed), target, bench.floor("shuffle_order"))


def orders_against_c(bench: Bench) -> None:
    work = "`shuffle_order cards=2..2e8`"
    ours, theirs = bench.ringlab("sweep", "shuffle_order", "cards=2..2e8"), bench.c("orders", 2 * 10**8)
    same(work, total("shuffles", bench.parts("shuffle_order")), theirs.output)
    report(work, ours, "C sieve, writing nothing", theirs, 2.5, bench.floor("shuffle_order"))


def orders_scaling(bench: Bench) -> None:
    small = bench.ringlab("sweep", "shuffle_order", "cards=2..2e8")
    small_sum = total("shuffles", bench.parts("shuffle_order"))
    large, work = bench.ringlab("sweep", "shuffle_order", "cards=2..2e9"), "`shuffle_order cards=2..2e9`"
    same(work, total("shuffles", bench.parts("shuffle_order"), "cards <= 200000000"), small_sum)
    report(work, large, "itself to 2e8, times ten", small.scaled(10), 1 / 1.5, bench.floor("shuffle_order"))


def survivors(bench: Bench) -> None:
    work, file = "`josephus n=1..1e6 k=1..100`", bench.scratch / "peer.parquet"
    ours, theirs = bench.ringlab("sweep", "josephus", "n=1..1e6", "k=1..100"), bench.python("survivors.py", str(file))
    same(work, total("survivor * (n + k)", bench.parts("josephus")), total("survivor * (n + k)", file))
    shrink = file.stat().st_size / sum(part.stat().st_size for part in (bench.data / "josephus").iterdir())
    report(work, ours, "Numba and pyarrow", theirs, 10, f", in 1/{shrink:.0f} of the bytes" + bench.floor("josephus"))
    file.unlink()


def leaving_order(bench: Bench) -> None:
    work = "`josephus 1e7 1000003 --order`"
    ours, theirs = bench.ringlab("josephus", "1e7", "1000003", "--order"), bench.c("fenwick", 10**7, 1000003)
    same(work, ours.output, theirs.output)
    report(work, ours, "C Fenwick tree", theirs, 6)


def game(bench: Bench) -> None:
    work = "`game n=1..1e8`"
    ours, theirs = bench.ringlab("sweep", "game", "n=1..1e8"), bench.c("grundy", 10**8)
    same(work, total("grundy", bench.parts("game")), theirs.output)
    report(work, ours, "C divisor sieve, writing nothing", theirs, 1.5, bench.floor("game"))


def threads(bench: Bench) -> None:
    def files() -> dict[str, int]:
        return {str(part): hash(part.read_bytes()) for part in bench.data.glob("*/*.parquet")}

    work, one = "the standard sweep on 2 threads", bench.ringlab("sweep")
    by_one, two = files(), bench.ringlab("sweep", threads=2)
    same(work, files(), by_one)
    report(work, two, "itself on 1", one, 1.8)


def decks(bench: Bench) -> None:
    work = "`shuffle_decks shuffles=1..250`, empty cache"
    ours, theirs = (
        bench.ringlab("sweep", "shuffle_decks", "shuffles=1..250"),
        bench.gp((PEERS / "decks.gp").read_text()),
    )
    sums = duckdb.read_parquet(str(bench.parts("shuffle_decks"))).order("shuffles").select("deck_sum").fetchall()
    same(work, [row[0] for row in sums], theirs.output.split())
    report(work, ours, "GP", theirs, 2, bench.floor("shuffle_decks"))


def semiprimes(count: int, low: int, high: int) -> str:
    """Seeded products of two primes between the bounds, a line each."""
    source = random.Random(622)

    def prime() -> int:
        return next(n for n in iter(lambda: source.randrange(low, high), None) if flint.fmpz(n).is_prime())

    return "".join(f"{prime() * prime()}\n" for _ in range(count))


def gp_factor(numbers: str) -> str:
    show = 'f = factor(n); print1(n, ":"); for (i = 1, #f~, for (j = 1, f[i, 2], print1(" ", f[i, 1]))); print()'
    return f"foreach([{','.join(numbers.split())}], n, {show})"


def factor_words(bench: Bench) -> None:
    work, numbers = "`factor`, 10,000 products of two 32-bit primes", semiprimes(10_000, 2**31, 2**32)
    ours = bench.ringlab("factor", given=numbers)
    peers = {
        "GNU factor": bench.time(["factor"], numbers),
        "GP": bench.gp(gp_factor(numbers)),
        "FLINT": bench.python("flint_factor.py", given=numbers),
    }
    for peer, theirs in peers.items():
        same(work, ours.output, theirs.output)
        report(work, ours, peer, theirs, 3)


def factor_sixty(bench: Bench) -> None:
    work, numbers = "`factor`, three 60-digit products of two equal-sized primes", semiprimes(3, 4 * 10**29, 10**30)
    theirs = bench.gp(gp_factor(numbers))
    for count, label, target in [(1, work, 0.8), (2, "the same on 2 threads", 1)]:
        ours = bench.ringlab("factor", threads=count, given=numbers)
        same(label, ours.output, theirs.output)
        report(label, ours, "GP", theirs, target)


def check(bench: Bench) -> None:
    condition = "(n*k + n) % (k + 1) == 0 and (n + k)^2 - (n - k)^2 == 4*n*k"
    work = "`check` of word arithmetic, 3e7 cases"
    ours = bench.ringlab("check", condition, "k=1..1000", "n=1..30000")
    loop = f"if (!({condition.replace('and', '&&')}), error(n))"
    theirs = bench.gp(f'for (k = 1, 1000, for (n = 1, 30000, {loop})); print("holds: ", 1000 * 30000, " cases")')
    same(work, ours.output, theirs.output)
    report(work, ours, "GP loop", theirs, 10)


ROWS: dict[str, Callable[[Bench], None]] = {
    "orders-gp": lambda bench: orders_against_gp(bench, "2..2e7", 2, 10**7, 10**7, 100),
    "orders-c": orders_against_c,
    "orders-1e12": lambda bench: orders_against_gp(bench, "1e12..1e12+2e7", 10**12, 10**7 + 1, 500_000, 30),
    "orders-1e18": lambda bench: orders_against_gp(bench, "1e18..1e18+2e5", 10**18, 10**5 + 1, 10**5 + 1, 15),
    "orders-scaling": orders_scaling,
    "survivors": survivors,
    "leaving-order": leaving_order,
    "game": game,
    "threads": threads,
    "decks": decks,
    "factor-words": factor_words,
    "factor-sixty": factor_sixty,
    "check": check,
}


def main() -> None:
    binary, *wanted = sys.argv[1:]
    chosen = [row for name, row in ROWS.items() if not wanted or name.startswith(tuple(wanted))]
    if not chosen:
        sys.exit(f"there is no such row; use one of: {', '.join(ROWS)}")
    for command in ([binary, "--version"], ["gp", "--version-short"], ["cc", "--version"], ["factor", "--version"]):
        print(f"{Path(command[0]).name}: {subprocess.check_output(command, text=True).splitlines()[0]}")
    print("\n| work | ringlab | peer | its time | times as fast | target |\n|---|---|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        for row in chosen:
            row(Bench(binary, Path(scratch)))


if __name__ == "__main__":
    main()
