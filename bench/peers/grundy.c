/* The sum of the Grundy values of Deleting Divisors up to a bound, by a segmented divisor sieve. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEGMENT = 1 << 14, ROOM = 32 * SEGMENT };

/* A move that lands before the segment is marked at once. One that lands inside waits in its position's list. */
static uint32_t mask[SEGMENT], head[SEGMENT], next[ROOM], target[ROOM], waiting;
static uint8_t *grundy;

static inline void move(uint32_t low, uint32_t n, uint32_t to) {
    if (to < low) {
        mask[n - low] |= 1u << grundy[to];
    } else {
        target[++waiting] = to;
        next[waiting] = head[n - low];
        head[n - low] = waiting;
    }
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    uint32_t last = strtoul(argv[1], NULL, 10);
    uint64_t sum = 0;
    grundy = calloc(last + 1, 1);
    for (uint32_t low = 1; low <= last; low += SEGMENT) {
        uint32_t high = last - low < SEGMENT ? last : low + SEGMENT - 1;
        memset(mask, 0, sizeof mask);
        memset(head, 0, sizeof head);
        waiting = 0;
        for (uint32_t d = 2; d * d <= high; d++) {
            uint32_t partner = (low + d - 1) / d;
            if (partner < d) partner = d;
            for (uint32_t n = partner * d; n <= high; n += d, partner++) {
                move(low, n, n - d);
                move(low, n, n - partner);
            }
        }
        for (uint32_t n = low; n <= high; n++) {
            uint32_t seen = mask[n - low];
            for (uint32_t i = head[n - low]; i; i = next[i]) seen |= 1u << grundy[target[i]];
            sum += grundy[n] = __builtin_ctz(~seen);
        }
    }
    printf("%lu\n", (unsigned long)sum);
}
