"""Factors the numbers on standard input with FLINT, and prints them as GNU factor does."""

import sys

from flint import fmpz

for word in sys.stdin.read().split():
    print(f"{word}:", *sorted(prime for prime, exponent in fmpz(word).factor() for _ in range(exponent)))
