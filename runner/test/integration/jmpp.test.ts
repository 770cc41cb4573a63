// Builds the Java case study, and runs its own tests and its commands.
import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "@runner/toolchains/programs";
import { expect, test } from "vitest";
import { systemChecks } from "../contentChecks";
import { example, SLOW } from "../examples";
import { scratch } from "../scratch";
import { skipEvenInCi } from "../skips";

const describeSystem = systemChecks(import.meta.filename);

async function jmpp(args, env) {
  const { code, out } = await example(["jmpp", "--", ...args, "--json"], { env });
  return { code, ...JSON.parse(out) };
}

// This runs every time, as the sample of a Java case study.
test("traffic is generated, redirected and counted, and a cut-off file keeps what is whole", SLOW, async () => {
  const [before, after] = ["in.pcap", "out.pcap"].map((name) => join(scratch(), name));
  expect(await jmpp(["generate", before, "--packets", "100", "--ipv6", "0"])).toEqual({ code: 0, written: 100 });
  const counts = await jmpp(["count", before]);
  expect(counts).toEqual({ code: 0, packets: 100, ipv4: 100, ipv6: 0, tcp: 100 - counts.udp, udp: counts.udp });

  expect(await jmpp(["redirect", before, after])).toEqual({ code: 0, packets: 100, written: 100 });
  const file = readFileSync(after);
  const record = 16 + 128;
  const sent = Array.from({ length: 100 }, (_, at) => file.subarray(24 + at * record + 16 + 14)).map(
    (ip) => `${ip[9]} ${ip.subarray(16, 20).join(".")}`,
  );
  expect(sent.sort()).toEqual([
    ...Array(counts.udp).fill("17 192.168.0.22"),
    ...Array(counts.tcp).fill("6 192.168.0.11"),
  ]);

  truncateSync(before, 24 + 7 * record + 50);
  expect(await jmpp(["redirect", before, after])).toMatchObject({ code: 1, written: 7, offset: 24 + 7 * record });
  expect(await jmpp(["redirect", after, after])).toMatchObject({
    code: 2,
    message: expect.stringMatching(/same file/),
  });
  writeFileSync(before, "not a capture");
  expect(await jmpp(["redirect", before, after])).toMatchObject({ code: 1, message: expect.stringMatching(/neither/) });
  expect(readFileSync(after)).toHaveLength(24 + 7 * record);
});

describeSystem("jmpp", () => {
  test("the library passes its tests, and agrees with tshark", SLOW, async (context) => {
    const { code, out, errors } = await example(["jmpp", "--", "test"]);
    expect(code, out + errors).toBe(0);
    expect(out).toMatch(/\d\d tests successful/);
    context.skip(!findProgram("tshark"), "tshark is not installed");
    skipEvenInCi(context, !process.env.HOTPATH_REFERENCE_DATA, "HOTPATH_REFERENCE_DATA is not set");
    expect(out).toMatch(/ 0 tests aborted/);
  });

  test("2 GB of long packets go through a heap of 256 MB", SLOW, async () => {
    const pipe = join(scratch(), "pipe");
    execFileSync("mkfifo", [pipe]);
    const results = await Promise.all([
      jmpp(["generate", pipe, "--packets", "33000", "--size", "65535"]),
      jmpp(["redirect", pipe, "/dev/null"], { JAVA_TOOL_OPTIONS: "-Xmx256m" }),
    ]);
    expect(results).toMatchObject([{ code: 0 }, { code: 0, written: 33_000 }]);
  });
});
