// Measures every figure in the manual. See docs/measuring.md.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Argument, Command, InvalidArgumentError } from "commander";
import { format, resolveConfig } from "prettier";
import { table } from "../runner/src/cli/terminal";
import { MACHINE } from "../runner/src/jobs/machine";
import { describeMachine } from "../runner/src/protocol/wording";
import { systemsIn } from "../runner/src/systems/catalogue";
import { accuracy, underLoad } from "./bench/accuracy";
import { compileTimes } from "./bench/compilers";
import { courseSpeed } from "./bench/course";
import { playFaults, type PlayOptions } from "./bench/faults/play";
import { kinds } from "./bench/kinds";
import { listingSpeed } from "./bench/listing";
import { load } from "./bench/load";
import { pageSpeed } from "./bench/pages";
import { memory, speed } from "./bench/speed";
import {
  disruptor,
  fixTranslator,
  jmpp,
  packetPipeline,
  pairsTrading,
  sharedMemory,
  tickToTrade,
} from "./bench/systems";
import { tailAccuracy } from "./bench/tails";
import { root } from "./steps";

interface Options extends PlayOptions {
  runs?: number;
  peer: boolean;
  write?: boolean;
}

type Part = (runs: number | undefined, peer: boolean, options: Options) => string[][] | Promise<string[][]>;

/** A play that fails shows its figures, and writes none of them into the docs. */
async function faults(options: PlayOptions): Promise<string[][]> {
  const { rows, failures } = await playFaults(options);
  if (failures.length === 0) return rows;
  throw new Error(`\nfaults\n${tablesIn(rows).map(table).join("\n\n")}\n\nFailed.\n${failures.join("\n")}`);
}

function atLeast(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number of at least ${least}.`);
  };
}

const PARTS: Record<string, Part> = {
  cpp: (runs = 9, peer) => accuracy("cpp", runs, peer),
  java: (runs = 4, peer) => accuracy("java", runs, peer),
  kinds,
  busy: (runs = 3, peer) => underLoad(runs, peer),
  tails: (runs = 5) => tailAccuracy(runs),
  speed: (runs = 5) => speed(runs),
  listing: (runs = 9) => listingSpeed(runs),
  pages: (runs = 3) => pageSpeed(runs),
  memory,
  load,
  faults: (_runs, _peer, options) => faults(options),
  course: (runs = 9) => courseSpeed(runs),
  compilers: (runs = 5) => compileTimes(runs),
  "packet-pipeline": (runs = 12) => packetPipeline(runs),
  disruptor: (runs = 12) => disruptor(runs),
  "shared-memory-ipc": (runs = 12) => sharedMemory(runs),
  jmpp: (runs = 8) => jmpp(runs),
  "pairs-trading": (runs = 12) => pairsTrading(runs),
  "fix-translator": (runs = 12) => fixTranslator(runs),
  "tick-to-trade": (runs = 8) => tickToTrade(runs),
};
const PAGES: Record<string, string> = {
  pages: "docs/architecture.md",
  tails: "docs/tails.md",
  course: "docs/teaching.md",
  load: "docs/self-hosting.md",
  faults: "docs/self-hosting.md",
  listing: "docs/listings.md",
  compilers: "content/2-compiler/compiler-versions.md",
  ...Object.fromEntries(
    systemsIn(join(root, "examples")).map(({ name }) => [name, `examples/systems/${name}/README.md`]),
  ),
};

/** An empty row parts one table from the next. */
function tablesIn(rows: string[][]): string[][][] {
  const tables: string[][][] = [[]];
  for (const row of rows) {
    if (row.length > 0) tables.at(-1)?.push(row);
    else tables.push([]);
  }
  return tables.filter((each) => each.length > 0);
}

const markdownOf = ([headings = [], ...rows]: string[][]): string =>
  [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

/** Replaces the part's table in the manual, so that no figure there is typed. */
async function write(part: string, tables: string[][][]): Promise<void> {
  const path = join(root, PAGES[part] ?? "docs/measuring.md");
  const place = MACHINE.virtual ? "a shared virtual machine" : "a physical machine";
  const source = `Measured on ${new Date().toISOString().slice(0, 10)}, on ${place} (${describeMachine(MACHINE)}).`;
  const block = new RegExp(`(?<=<!-- bench ${part} -->)[^]*?(?=<!-- end -->)`);
  const text = readFileSync(path, "utf8").replace(
    block,
    () => `\n\n${tables.map(markdownOf).join("\n\n")}\n\n${source}\n\n`,
  );
  writeFileSync(path, await format(text, { ...(await resolveConfig(path)), filepath: path }));
}

await new Command("npm run bench --")
  .addArgument(new Argument("[parts...]", "default: all").choices(Object.keys(PARTS)))
  .option("--runs <count>", "of each workload", Number)
  .option("--no-peer", "leave out the libraries' own method")
  .option("--seconds <count>", "how long `faults` plays for", atLeast(40), 300)
  .option("--students <count>", "how many `faults` plays", atLeast(20), 200)
  .option("--write", "put the figures in the docs")
  .action(async (chosen: string[], options: Options) => {
    for (const [part, run] of Object.entries(PARTS).filter(([name]) => chosen.length === 0 || chosen.includes(name))) {
      const tables = tablesIn(await run(options.runs, options.peer, options));
      console.log(`\n${part}\n${tables.map(table).join("\n\n")}\n`);
      if (options.write) await write(part, tables);
    }
  })
  .parseAsync(process.argv.slice(3), { from: "user" });
