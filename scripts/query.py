"""Runs SQL in DuckDB, with each table of the data folder as a view by its name."""

import argparse
import csv
import glob
import os
import signal
import sys
from pathlib import Path

import duckdb


def main() -> int:
    parser = argparse.ArgumentParser(prog="just query", description=__doc__)
    parser.add_argument("sql", help="the query, in quotes")
    parser.add_argument("--data", type=Path, default=Path(os.environ.get("RINGLAB_DATA", "data")), metavar="DIR")
    arguments = parser.parse_args()
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)

    database = duckdb.connect()
    tables = sorted({part.parent for part in arguments.data.glob("[!_]*/part-*.parquet")})
    try:
        for table in tables:
            parts = os.path.join(glob.escape(str(table)), "part-*.parquet")
            database.read_parquet(parts, hive_partitioning=False).create_view(table.name)
        result = database.sql(arguments.sql)
        if result is None:
            return 0
        if sys.stdout.isatty():
            result.show(max_rows=1000)
            return 0
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(result.columns)
        writer.writerows([str(x).lower() if isinstance(x, bool) else x for x in row] for row in result.iter_rows())
    except duckdb.Error as error:
        swept = ", ".join(table.name for table in tables) or "none; run `just sweep`"
        print(f"error: {error}\ntables in {arguments.data}: {swept}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
