import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readYaml } from "../experiments/authoring";
import { shownPath } from "../experiments/load";
import { decodeText } from "../protocol/text";

const SPEC_FILE = "system.yaml";

const SystemFile = z.strictObject({
  format: z.literal(1),
  title: z.string().min(1),
  baselines: z.array(z.string()).describe("The peers. Every other benchmark is compared with each of them."),
  optimise: z.enum(["-O2", "-O3"]).default("-O3"),
  java: z
    .strictObject({ program: z.string(), tests: z.string(), bench: z.string() })
    .optional()
    .describe("For one that Maven builds: each target's main class, and any arguments."),
});

/** A case study: a library or program with a build of its own. */
export interface System extends z.infer<typeof SystemFile> {
  name: string;
  folder: string;
}

export function systemsIn(examples: string): System[] {
  const systems = join(examples, "systems");
  return (existsSync(systems) ? readdirSync(systems).sort() : []).flatMap((name) => {
    const folder = join(systems, name);
    const path = join(systems, name, SPEC_FILE);
    if (!existsSync(path)) return [];
    return [{ name, folder, ...readYaml(SystemFile, decodeText(readFileSync(path)), shownPath(path)).value }];
  });
}
