// Tries each pinned compiler. The optional ones are tried only when the pins or the runner have changed.
import { Runner, snippetJob } from "@runner/jobs/runner";
import { TOOLCHAINS } from "@runner/toolchains/pinned";
import { afterAll, expect, test, vi } from "vitest";
import { contentChecks } from "../contentChecks";
import { cppLoop, javaClass } from "./snippets";

// Each compiler is also tried with a precompiled header.
vi.stubEnv("HOTPATH_PRECOMPILE", "");
const runner = new Runner();
afterAll(() => runner.close());

const SOURCES = {
  cpp: cppLoop("std::thread([] { std::cout << std::string(__VERSION__); }).join();", ["iostream", "string", "thread"]),
  java: javaClass(
    "@Benchmark public void Mistake() {} @Setup public void show() { System.out.print(Runtime.version()); }",
  ),
};

function testToolchain(toolchain) {
  test("it is the pinned version, and lists and runs a snippet", async ({ skip }) => {
    const { id, language, version } = toolchain;
    skip(!runner.home.hasToolchain(toolchain), `${id} is not installed`);
    const run = (kind) => runner.run(snippetJob(kind, { source: SOURCES[language], language, toolchain: id }));
    expect((await run("asm")).functions.map(({ name }) => name)).toContainEqual(expect.stringContaining("Mistake("));
    expect(await run("verify")).toMatchObject({ status: "ok", output: expect.stringContaining(version) });
    // Again, now that any precompiled header is ready.
    await runner.worker.cores.idleTasksDone();
    const edited = snippetJob("verify", {
      source: `${SOURCES[language]}// ${crypto.randomUUID()}`,
      language,
      toolchain: id,
    });
    expect(await runner.run(edited)).toMatchObject({ status: "ok", diagnostics: [] });
  });
}

const describeContent = contentChecks(import.meta.filename);
for (const toolchain of TOOLCHAINS) {
  const content = { name: toolchain.id, inputs: toolchain.fingerprint, isSample: toolchain.default };
  describeContent(content, () => testToolchain(toolchain));
}
