import { Refusal } from "@runner/course/refusal";
import { networkOf } from "@runner/http/course/networks";
import { giveTurnBack, Throttle, THROTTLES, reserveTurn } from "@runner/http/course/throttling";
import fc from "fast-check";
import { expect, test } from "vitest";

/** When the request is let through, or undefined if it is refused. */
function turnAt(buckets, now) {
  try {
    return now + reserveTurn(buckets, now);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    expect(error.retrySeconds).toBeGreaterThan(0);
    return undefined;
  }
}

test("ten guesses go at once, three more wait ten seconds apart, and the rest are refused", () => {
  const bucket = new Throttle(THROTTLES.guesser).bucketOf("a");
  const turns = Array.from({ length: 14 }, () => turnAt([bucket], 0));
  expect(turns).toEqual([...Array(10).fill(0), 10_000, 20_000, 30_000, undefined]);
});

test("however requests arrive, none waits too long, and no stretch of time has more than its share", () => {
  const { burst, gapMs, longestWaitMs } = THROTTLES.guesser;
  const pause = fc.oneof({ weight: 5, arbitrary: fc.constant(0) }, fc.nat(15_000), fc.nat(200_000));
  fc.assert(
    fc.property(fc.array(pause, { minLength: 40, maxLength: 80 }), (pauses) => {
      const bucket = new Throttle(THROTTLES.guesser).bucketOf("a");
      const turns = [];
      let now = 0;
      for (const each of pauses) {
        now += each;
        const turn = turnAt([bucket], now);
        if (turn === undefined) continue;
        expect(turn - now).toBeLessThanOrEqual(longestWaitMs);
        turns.push(turn);
      }
      const tooSoon = turns.filter((turn, last) =>
        turns.slice(0, last).some((earlier, first) => last - first + 1 > burst + (turn - earlier) / gapMs),
      );
      expect(tooSoon).toEqual([]);
    }),
  );
});

test("a day of guessing from one network gets 8,653 tries, and never delays the owner on another", () => {
  const guessers = new Throttle(THROTTLES.guesser);
  const account = new Throttle(THROTTLES.guessedAccount).bucketOf("ida");
  const owner = [guessers.bucketOf("home"), account];
  let tries = 0;
  let longestWait = 0;
  for (let now = 0; now <= 24 * 3600_000; now += 20_000) {
    while (turnAt([guessers.bucketOf("elsewhere"), account], now) !== undefined) tries += 1;
    longestWait = Math.max(longestWait, reserveTurn(owner, now));
    giveTurnBack(owner);
  }
  expect([tries, longestWait]).toEqual([8653, 0]);
});

test("a network is an IPv4 address, or an IPv6 prefix of 64 bits", () => {
  expect(networkOf("::ffff:192.0.2.1")).toBe(networkOf("192.0.2.1"));
  expect(networkOf("192.0.2.1")).not.toBe(networkOf("192.0.2.2"));
  expect(networkOf("2001:db8:0:1::1")).toBe(networkOf("2001:db8:0:1:ffff::2"));
  expect(networkOf("2001:db8:0:1::1")).not.toBe(networkOf("2001:db8:0:2::1"));
  expect(networkOf("not an address")).toBe(networkOf(undefined));
});
