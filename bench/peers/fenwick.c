/* The Josephus leaving order, by a Fenwick tree with binary descent. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    uint32_t n = strtoul(argv[1], NULL, 10), k = strtoul(argv[2], NULL, 10), rank = 0;
    uint32_t *tree = malloc((n + 1) * sizeof *tree), top = 1u << (31 - __builtin_clz(n));
    for (uint32_t i = 1; i <= n; i++) tree[i] = i & -i;

    static char out[1 << 16];
    size_t used = 0;
    for (uint32_t left = n; left; left--) {
        rank = (rank + k - 1) % left;
        /* The nodes that the descent does not pass are just those that count the leaver. */
        uint32_t seat = 0, below = rank;
        for (uint32_t step = top; step; step /= 2) {
            if (seat + step > n) continue;
            if (tree[seat + step] <= below) below -= tree[seat += step];
            else tree[seat + step]--;
        }
        char digits[10];
        int length = 0;
        for (seat++; seat; seat /= 10) digits[length++] = '0' + seat % 10;
        while (length) out[used++] = digits[--length];
        out[used++] = left > 1 ? ' ' : '\n';
        if (used > sizeof out - 16 || left == 1) fwrite(out, 1, used, stdout), used = 0;
    }
}
