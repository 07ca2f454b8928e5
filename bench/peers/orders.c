/* The sum of ord(2 mod m) over odd m below a bound: a smallest-factor sieve with scalar Montgomery powers. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t gcd(uint32_t a, uint32_t b) {
    int twos = __builtin_ctz(a | b);
    a >>= __builtin_ctz(a);
    b >>= __builtin_ctz(b);
    while (a != b) {
        uint32_t difference = a > b ? a - b : b - a;
        a = a < b ? a : b;
        b = difference >> __builtin_ctz(difference);
    }
    return a << twos;
}

/* Whether 2^e = 1 modulo the odd m < 2^31. */
static int is_one(uint32_t e, uint32_t m) {
    uint32_t inverse = m, one = -m % m, x = one;
    for (int i = 0; i < 4; i++) inverse *= 2 - m * inverse;
    for (int bit = 31 - __builtin_clz(e); bit >= 0; bit--) {
        uint64_t square = (uint64_t)x * x << (e >> bit & 1);
        int32_t r = (square >> 32) - ((uint64_t)((uint32_t)square * inverse) * m >> 32);
        x = r + (r >> 31 & m);
    }
    return x == one;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    uint32_t bound = strtoul(argv[1], NULL, 10), count = bound / 2;
    /* Both are indexed by m / 2; a least factor of 0 marks a prime. */
    uint16_t *least = calloc(count, sizeof *least);
    uint32_t *order = malloc(count * sizeof *order);
    for (uint32_t p = 3; p * p < bound; p += 2)
        if (!least[p / 2])
            for (uint32_t i = p * p / 2; i < count; i += p)
                if (!least[i]) least[i] = p;

    uint64_t sum = order[0] = 1;
    for (uint32_t m = 3; m < bound; m += 2) {
        uint32_t p = least[m / 2], t;
        if (!p) {
            t = m - 1;
            while (t % 2 == 0 && is_one(t / 2, m)) t /= 2;
            for (uint32_t rest = (m - 1) >> __builtin_ctz(m - 1); rest > 1;) {
                uint32_t q = least[rest / 2] ? least[rest / 2] : rest;
                do rest /= q; while (rest % q == 0);
                while (t % q == 0 && is_one(t / q, m)) t /= q;
            }
        } else {
            uint32_t power = p, rest = m / p;
            while (rest % p == 0) rest /= p, power *= p;
            if (rest > 1) {
                uint32_t a = order[power / 2], b = order[rest / 2];
                t = a / gcd(a, b % a + a) * b;
            } else {
                t = order[m / p / 2];
                if (!is_one(t, m)) t *= p;
            }
        }
        sum += order[m / 2] = t;
    }
    printf("%lu\n", (unsigned long)sum);
}
