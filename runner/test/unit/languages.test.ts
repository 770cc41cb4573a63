import { PassThrough } from "node:stream";
import { leadingHeaders } from "@runner/languages/cpp/headers";
import { functionSections } from "@runner/languages/cpp/layouts";
import { groupForks } from "@runner/languages/java";
import { Channel, Silence } from "@runner/languages/measuring/channel";
import { Heat } from "@runner/languages/measuring/heat";
import { codeOnly } from "@runner/languages/sources";
import fc from "fast-check";
import { expect, test } from "vitest";

test.each([
  ["// a\n#include <map>\n/* b */\n# include <sys/time.h> // c\nint x;\n#include <set>", ["map", "sys/time.h"]],
  ["#define NDEBUG\n#include <cassert>", []],
  ['#include <map>\n#pragma GCC target("avx2")\n#include <vector>', ["map"]],
  ['#include "own.h"\n#include <map>', []],
  ["// goes on \\\n#include <map>", []],
  ["#include <../../src/snippet.cpp>", []],
])("the headers to precompile for %j are %j", (source, headers) => {
  expect(leadingHeaders(source, false)).toEqual(headers);
});

test("blanking comments and literals keeps every position", () => {
  const source = fc
    .array(fc.constantFrom("/*", "*/", "//", '"', "'", "\\", "\n", "a", " "))
    .map((parts) => parts.join(""));
  const lengths = (text) => text.split("\n").map((line) => line.length);
  fc.assert(fc.property(source, (text) => void expect(lengths(codeOnly(text))).toEqual(lengths(text))));
  expect(codeOnly('a("//"); // b').trimEnd()).toBe("a(    );");
});

test("bytes that are no object file have no sections", () => {
  fc.assert(
    fc.property(
      fc.uint8Array({ maxLength: 200, size: "max" }),
      (bytes) => functionSections(Buffer.from(bytes)).length === 0,
    ),
  );
});

test("every fork shares a heat with its baseline, and no heat is too large", () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom("1", "2", "3"), { size: "medium" }),
      fc.integer({ min: 2, max: 6 }),
      (all, most) => {
        const forks = all.map((args, index) => ({ family: `f${index}`, args, threads: 1 }));
        const heats = groupForks(forks, most);
        expect(new Set(heats.flat())).toEqual(new Set(forks));
        for (const heat of heats) {
          expect(heat.length).toBeLessThanOrEqual(most);
          for (const fork of heat) expect(heat[0]).toBe(forks.find(({ args }) => args === fork.args));
        }
      },
    ),
  );
});

test.each([2, 3, 5])("each of %i benchmarks goes first equally often", async (count) => {
  const asked = [];
  const channel = {
    send: (requests) => asked.push(requests),
    receive: async () => ({ type: "sample", ns: 1, checksum: null, settled: true }),
  };
  const seats = Array.from({ length: count }, (_, index) => ({
    channel,
    index,
    tally: { args: "", size: 1, error: null, samples: new Map() },
  }));
  const heat = new Heat(0, seats);
  for (let round = 0; round < 2 * count; round++) await heat.round(round);
  expect(asked.map(([first]) => first).sort()).toEqual(
    seats.flatMap(({ index }) => Array(2).fill(`sample ${index} 1`)),
  );
});

test.each(["not json\n", '{"type":"sample","ns":-1,"checksum":null}\n', '{"type":"ready"}\n', "x".repeat(2 ** 21)])(
  "a harness's answer is not trusted (%#)",
  async (answer) => {
    const stream = new PassThrough();
    stream.write(answer);
    await expect(new Channel(stream, 0, new Promise(() => undefined)).receive(["sample"])).rejects.toThrow(Silence);
  },
);
