"""Usage: survivors.py FILE. Survivors for n = 1..10^6 and k = 1..100 by Numba, written by pyarrow."""

import sys
from typing import Any

import numba
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

PEOPLE = 1_000_000


@numba.njit(cache=True)
def survivors(k: int) -> Any:  # noqa: ANN401
    seats = np.empty(PEOPLE, np.int64)
    place = 0
    for n in range(1, PEOPLE + 1):
        place += k
        if place >= n:
            place %= n
        seats[n - 1] = place + 1
    return seats


def main() -> None:
    pa.set_cpu_count(1)
    people = np.arange(1, PEOPLE + 1)
    schema = pa.schema([(name, pa.int64()) for name in ("k", "n", "survivor")])
    with pq.ParquetWriter(sys.argv[1], schema) as writer:
        for k in range(1, 101):
            writer.write_table(pa.table([np.full(PEOPLE, k), people, survivors(k)], schema=schema))


if __name__ == "__main__":
    main()
