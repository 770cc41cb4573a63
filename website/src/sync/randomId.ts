// Makes the ids by which the server tells browsers and answers apart.

/** 128 random bits in base 36. `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
export function randomId(): string {
  const [high = 0n, low = 0n] = crypto.getRandomValues(new BigUint64Array(2));
  return ((high << 64n) | low).toString(36);
}
