\\ The sum of the decks of each order up to 250, factoring each cyclotomic value of 2 once.
\\ When d = 4 mod 8 the value is first split by Aurifeuille's identity.
piece(d) = {
  my(v = polcyclo(d, 2), half);
  if (d % 8 != 4, return (factor(v)));
  half = gcd(v, 2^(d/2) + 2^((d/2 + 1)/2) + 1);
  matconcat([factor(half); factor(v / half)]);
}
pieces = vector(250, d, piece(d));
{
weight = vector(250, k,
  my(f = matrix(0, 2));
  fordiv(k, d, if (d > 1, f = matconcat([f; pieces[d]])));
  if (k == 1, 2, f = matreduce(f); sigma(f) + numdiv(f)));
}
for (k = 1, 250, print(sumdiv(k, d, moebius(k / d) * weight[d])));
