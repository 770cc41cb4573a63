import { readFileSync } from "node:fs";
import { componentsFor } from "@runner/toolchains/install";
import { DEFAULT_TOOLCHAINS } from "@runner/toolchains/pinned";
import { build } from "esbuild";
import { expect, test } from "vitest";

test("the Dockerfile copies every file that its installer is made of", async () => {
  const [upToInstaller] = readFileSync("docker/Dockerfile", "utf8").split("FROM installer");
  const copied = [...upToInstaller.matchAll(/^COPY (.*) \S+$/gm)].flatMap(([, sources]) => sources.split(" "));
  const options = { bundle: true, packages: "external", platform: "node", format: "esm", write: false };
  const { metafile } = await build({ ...options, entryPoints: ["docker/install.ts"], metafile: true });
  const isCopied = (file) => copied.some((source) => file === source || file.startsWith(`${source}/`));
  expect(Object.keys(metafile.inputs).filter((file) => !isCopied(file))).toEqual([]);
});

test("the default set-up, and so the worker's image, has TBB and OpenMP", () => {
  expect(componentsFor(DEFAULT_TOOLCHAINS).map(({ id }) => id)).toEqual(expect.arrayContaining(["tbb", "openmp"]));
});
