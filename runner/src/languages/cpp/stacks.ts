import type { Frame } from "../../statistics/profile";
import { mergeNames, profileName } from "./functionNames";

const MOST_SAMPLES = 50_000;
/** A demangled symbol has them, and a name from the debugging records has not. */
const HAS_PARAMETERS = /\)( const| volatile| &&?| \[clone [^\]]*\])*$/;

/** The sampler's file, as addresses in hex. The program could have written anything there. */
export function parseStacks(text: string): string[][] {
  const lines = text.split("\n", MOST_SAMPLES).slice(0, -1);
  return lines.map((line) => line.split(" ", 256).filter((address) => /^[1-9a-f][\da-f]{0,15}$/.test(address)));
}

/** From `addr2line -a -f -i`: for each address, the frames in the job's own files, the most deeply inlined first. */
export function parsePlaces(text: string, sources: readonly string[]): Map<string, Frame[]> {
  const [, ...parts] = text.split(/^0x0*([\da-f]+)\n/m);
  const places = new Map<string, Frame[]>();
  const fromSymbols: Frame[] = [];
  const fromRecords: Frame[] = [];
  for (let at = 0; at + 1 < parts.length; at += 2) {
    const pairs = [...(parts[at + 1] as string).matchAll(/^(.*)\n(.*)\n/gm)];
    const frames = pairs.flatMap(([, name = "", place = ""]): Frame[] => {
      const [, file = "", line] = /^\/src\/(?:\.\/)*([^:/]+):([1-9]\d*)/.exec(place) ?? [];
      if (!sources.includes(file)) return [];
      const frame = { function: profileName(name), file, line: Number(line) };
      (HAS_PARAMETERS.test(name) ? fromSymbols : fromRecords).push(frame);
      return [frame];
    });
    places.set(parts[at] as string, frames);
  }
  mergeNames(fromRecords, fromSymbols);
  return places;
}
