import { inflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openFiles } from "../src/playground/openFiles";
import { explorerState } from "../src/sharing/explorerState";
import { fragmentOf, pack } from "../src/sharing/packing";
import { readFragment } from "../src/sharing/reading";
import { snippetOf } from "../src/sharing/snippet";

const toolchains = { cpp: [{ id: "gcc-16", version: "16.2.0", flags: "-O2" }], java: [{ id: "jdk-25" }] };
const snippet = (content, ...more) => snippetOf("Größe 🚀", "cpp", [{ name: "a.cpp", content }, ...more], toolchains);

test("any text survives a link, with a full stop after it too", async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), async (content) => {
      const fragment = await fragmentOf(snippet(content));
      expect(fragment).toMatch(/^v1\.[\w-]+$/);
      expect(await readFragment(`#${fragment}.`)).toEqual(snippet(content));
    }),
  );
});

test("a link of version 1 opens", async () => {
  expect(
    await readFragment(
      "#v1.eJwljUEKwjAQRa8if10FNy7iRQRxMcQkDYyTYkdtCTmQ5_BiZujuz_vD-xWalQMcFAOYJL0o2emnqYOYOcxw1wqhh2E6bIUvokG0kyy6-33PaLcBWgr7kbJ0nrzfH0_mYErdgR6LjuFpvv57zzFuiRbbqOCSLnCReA5twDuHj9F5FaXFplXR2h-5YTlF",
    ),
  ).toMatchObject({ files: [{ content: "int é;" }], view: { syntax: "att" } });
});

test("a link cannot ask for code to be run", async () => {
  expect((await readFragment(await fragmentOf({ ...snippet(""), view: { machineCode: true } }))).view).toEqual({});
});

test("a cut, a later and an enormous link each say so", async () => {
  await expect(readFragment((await fragmentOf(snippet("int a;"))).slice(0, -9))).rejects.toThrow("damaged");
  await expect(readFragment("#v2.abc")).rejects.toThrow("later version");
  await expect(readFragment(await fragmentOf(snippet(" ".repeat(3e6))))).rejects.toThrow("2 MiB");
});

test("Compiler Explorer gets one file, with the nearest compiler that it has", async () => {
  const shared = {
    ...snippet('#include "b.h"\nint a;', { name: "b.h", content: "#pragma once\nint b;" }),
    flags: "-O3",
  };
  const state = JSON.parse(
    inflateSync(Buffer.from(await pack(explorerState(shared, toolchains.cpp, undefined)), "base64url")),
  );
  expect(state.sessions).toMatchObject([
    { language: "c++", source: "int b;\nint a;", compilers: [{ id: "g162", options: "-O2 -O3" }] },
  ]);
  const theirs = [
    { id: "ce:new", name: "gcc 16", version: "16.1" },
    { id: "ce:old", name: "gcc 12", version: "12" },
  ];
  expect(explorerState(shared, toolchains.cpp, theirs).sessions[0].compilers[0].id).toBe("new");
});

test("an opened file reads the same however it was saved, and others are refused by name", async () => {
  const open = (name, bytes) => openFiles([new File([bytes], name)], toolchains);
  const { files } = await open("my book (1).cpp", Buffer.from("\uFEFFint é;\r\n", "utf16le"));
  expect(files).toEqual([{ name: "my_book__1_.cpp", content: "int é;\n" }]);
  await expect(open("a.pdf", "")).rejects.toThrow(".cpp or .java");
  await expect(open("a.cpp", "\0\x01")).rejects.toThrow("a.cpp is not a text file");
});
