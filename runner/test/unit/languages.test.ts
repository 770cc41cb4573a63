import { leadingHeaders } from "@runner/languages/cpp/headers";
import { functionSections } from "@runner/languages/cpp/layouts";
import { withPlainSpaces } from "@runner/languages/pasted";
import { codeOnly } from "@runner/protocol/codeOnly";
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
  expect(leadingHeaders(source)).toEqual(headers);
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

test.each([
  ['R"x(a " // b)x"; c', "c"],
  ['"""\n  a " // b\n  """; c', "c"],
])("the raw literal in %j is blanked whole", (source, last) => {
  expect(codeOnly(source).replace(/\s+/g, "")).toBe(`;${last}`);
});

test("pasted spaces become plain in code, and stay as they are in literals", () => {
  expect(withPlainSpaces('int\u00A0a\u200B = f("\u00A0");\u2003')).toBe('int a = f("\u00A0"); ');
  const source = fc
    .array(fc.constantFrom('"', "//", "\n", "a", " ", "\u00A0", "\uFEFF"))
    .map((parts) => parts.join(""));
  fc.assert(fc.property(source, (text) => withPlainSpaces(text).split("\n").length === text.split("\n").length));
});
