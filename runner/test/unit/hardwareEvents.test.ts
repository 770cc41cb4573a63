import { hardwareEventsFor } from "@runner/sandbox/hardwareEvents";
import { expect, test } from "vitest";

test.each([
  ["Intel", "GenuineIntel", 6, [0, 3]],
  ["Zen 3 and 4", "AuthenticAMD", 25, [4, 0x5c43]],
  ["Zen 5", "AuthenticAMD", 26, [4, 0x5c43]],
  ["Zen 1 and 2", "AuthenticAMD", 23, undefined],
  ["Hygon", "HygonGenuine", 24, undefined],
])("on %s, last-level misses are counted by an event that means them, or not at all", (_cpu, vendor, family, event) => {
  const events = hardwareEventsFor(`processor\t: 0\nvendor_id\t: ${vendor}\ncpu family\t: ${family}\nmodel\t\t: 1\n`);
  expect(events.slice(0, 4)).toEqual(hardwareEventsFor(""));
  expect(events[4]).toEqual(event);
});
