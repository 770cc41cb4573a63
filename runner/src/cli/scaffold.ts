import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { shownPath } from "../experiments/load";
import { packageRoot, typedCommand } from "../toolchains/locations";
import { ownRoot } from "./folders";
import { finish, type JsonOption, UsageError } from "./terminal";

interface Options extends JsonOption {
  part?: string;
  root?: string;
}

const NAME = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;
const LONGEST_NAME = 60;

/** Writes a lesson and its experiment, both of which work as they are. It never overwrites. */
export function scaffold(name: string, options: Options): void {
  if (!NAME.test(name) || name.length > LONGEST_NAME) {
    throw new UsageError(
      `"${name}" cannot be a name. Use up to ${LONGEST_NAME} lower-case letters, digits and dashes, as in cache-lines.`,
    );
  }
  const own = options.root === undefined ? ownRoot() : undefined;
  const root = options.root ?? own ?? packageRoot();
  if (root === packageRoot() && process.env.HOTPATH_INSTALLED) {
    throw new UsageError(
      "Set HOTPATH_OWN to a folder for your own lessons. An upgrade would remove them from the package.",
    );
  }
  const content = join(root, "content");
  const experiment = join(root, "examples", name);
  // A teacher's own lesson may join one of our parts.
  const contents = [content, ...(own ? [join(packageRoot(), "content")] : [])].filter(existsSync);
  const entries = contents.flatMap((folder) => readdirSync(folder, { withFileTypes: true }));
  const parts = [...new Set(entries.flatMap((entry) => (entry.isDirectory() ? [entry.name] : [])))].sort((a, b) =>
    a.localeCompare(b, "en", { numeric: true }),
  );
  const inPart = (each: string): string[] => contents.map((folder) => join(folder, each)).filter(existsSync);
  if (parts.length === 0) throw new UsageError(`${shownPath(content)} has no folder for a part of the course.`);
  const part = parts.findLast((each) =>
    [undefined, each, each.replace(/^\d+-/, ""), /^\d+/.exec(each)?.[0]].includes(options.part),
  );
  if (!part) throw new UsageError(`There is no part "${options.part}". Choose from ${parts.join(", ")}.`);
  // Answers are stored under a lesson's name, so it is unique across the parts.
  const taken = [
    experiment,
    ...(own ? [join(packageRoot(), "examples", name)] : []),
    ...["", ...parts].flatMap(inPart).map((folder) => join(folder, `${name}.md`)),
  ].find(existsSync);
  if (taken) throw new UsageError(`${shownPath(taken)} exists already. Choose another name.`);

  const title = name.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase());
  const position =
    inPart(part)
      .flatMap((folder) => readdirSync(folder))
      .filter((file) => file.endsWith(".md")).length + 1;
  const targets = {
    "lesson.md": join(content, part, `${name}.md`),
    "experiment.yaml": join(experiment, "experiment.yaml"),
    "snippet.cpp": join(experiment, "snippet.cpp"),
  };
  for (const [template, target] of Object.entries(targets)) {
    const text = readFileSync(join(packageRoot(), "examples", "templates", "lesson", template), "utf8");
    mkdirSync(dirname(target), { recursive: true });
    const filled = text
      .replaceAll("NAME", name)
      .replaceAll("TITLE", JSON.stringify(title))
      .replace("POSITION", String(position));
    writeFileSync(target, filled, { flag: "wx" });
  }
  const files = Object.values(targets).map(shownPath);
  const next = `Write with: ${typedCommand("author")}\nRecord with: ${typedCommand(`record ${name}`)}`;
  finish({ status: "ok", message: "", files }, true, options, `${files.join("\n")}\n\n${next}`);
}
