"""Runs SQL in DuckDB, with each table of the data folder as a view by its name."""

import argparse
import csv
import glob
import os
import signal
import sys
from pathlib import Path

import duckdb


def write_csv(database: duckdb.DuckDBPyConnection, sql: str) -> None:
    # `execute` streams, where a relation would hold the whole result in memory.
    result = database.execute(sql)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(column[0] for column in result.description or [])
    while rows := result.fetchmany(10_000):
        writer.writerows([str(x).lower() if isinstance(x, bool) else x for x in row] for row in rows)


def main() -> int:
    parser = argparse.ArgumentParser(prog="just query", description=__doc__)
    parser.add_argument("sql", help="the query, in quotes")
    parser.add_argument("--data", type=Path, default=Path(os.environ.get("RINGLAB_DATA", "data")), metavar="DIR")
    arguments = parser.parse_args()
    # A reader that closes the pipe has all it wants.
    signal.signal(signal.SIGPIPE, lambda *_: os._exit(0))

    database = duckdb.connect()
    tables = sorted({part.parent for part in arguments.data.glob("[!_]*/part-*.parquet")})
    try:
        for table in tables:
            parts = os.path.join(glob.escape(str(table)), "part-*.parquet")
            database.read_parquet(parts, hive_partitioning=False).create_view(table.name)
        if not database.extract_statements(arguments.sql):
            parser.error("the query is empty; try: just query 'SELECT count(*) FROM game'")
        if not sys.stdout.isatty():
            write_csv(database, arguments.sql)
        elif (result := database.sql(arguments.sql)) is not None:
            result.show(max_rows=1000)
    except duckdb.Error as error:
        swept = ", ".join(table.name for table in tables) or "none; run `just sweep`"
        print(f"error: {error}\ntables in {arguments.data}: {swept}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
