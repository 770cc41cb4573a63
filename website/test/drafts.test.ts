// The stored edits, on a localStorage that is only a map.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { restoreEarlierEdit, earlierEdits, replaceDraft } from "../src/snippet/drafts";
import { readStored } from "../src/storage/stored";

function emptyStorage() {
  const storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    setItem: (key, text) => void (storage[key] = text),
    removeItem: (key) => void delete storage[key],
  });
  vi.stubGlobal("window", {});
  vi.stubGlobal("localStorage", storage);
}

const draft = fc.record({
  files: fc.record({ "a.cpp": fc.constantFrom("a", "b", "c") }),
  flags: fc.constantFrom("", "-O3"),
});
// A draft is restored, undefined is a reset, and a number picks an earlier edit to bring back.
const step = fc.oneof(draft, fc.constant(undefined), fc.nat(5));

test("no order of resets, restores and swaps loses an edit, or keeps an earlier one twice", () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      emptyStorage();
      const made = new Set();
      for (const next of steps) {
        if (typeof next === "number") restoreEarlierEdit("x:cpp", earlierEdits("x:cpp")[next]?.name ?? "none");
        else replaceDraft("x:cpp", next);
        if (typeof next === "object") made.add(JSON.stringify(next));
      }
      const earlier = earlierEdits("x:cpp").map((each) => JSON.stringify(each.draft));
      const present = JSON.stringify(readStored("draft:x:cpp"));
      expect(new Set([...earlier, present].filter(Boolean))).toEqual(made);
      expect(new Set(earlier).size).toBe(earlier.length);
      expect(earlierEdits("x:c")).toEqual([]);
    }),
  );
});
