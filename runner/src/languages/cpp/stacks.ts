import { roughName } from "../../assembly/names";
import type { Frame } from "../../statistics/profile";

const MOST_SAMPLES = 50_000;
const LONGEST_NAME = 200;

/** The sampler's file, as addresses in hex. The program could have written anything there. */
export function parseStacks(text: string): string[][] {
  const lines = text.split("\n", MOST_SAMPLES).slice(0, -1);
  return lines.map((line) => line.split(" ", 256).filter((address) => /^[1-9a-f][\da-f]{0,15}$/.test(address)));
}

/** A function's name without its parameters, and without what the optimiser adds to the names of its copies. */
function plain(name: string): string {
  const whole = roughName(name).replaceAll("(anonymous namespace)::", "");
  if (/^operator\(\)|\{lambda|\$_\d/.test(whole)) return "a lambda";
  return whole.replace(/(?<!operator)\(.*| \[clone .*|\[abi:\w+\]/g, "").slice(0, LONGEST_NAME);
}

/** From `addr2line -a -f -i`: for each address, the frames in the job's own files, the most deeply inlined first. */
export function parsePlaces(text: string, sources: readonly string[]): Map<string, Frame[]> {
  const [, ...parts] = text.split(/^0x0*([\da-f]+)\n/m);
  const places = new Map<string, Frame[]>();
  for (let at = 0; at + 1 < parts.length; at += 2) {
    const pairs = [...(parts[at + 1] as string).matchAll(/^(.*)\n(.*)\n/gm)];
    const frames = pairs.flatMap(([, name = "", place = ""]): Frame[] => {
      const [, file = "", line] = /^\/src\/(?:\.\/)*([^:/]+):([1-9]\d*)/.exec(place) ?? [];
      return sources.includes(file) ? [{ function: plain(name), file, line: Number(line) }] : [];
    });
    places.set(parts[at] as string, frames);
  }
  return places;
}
