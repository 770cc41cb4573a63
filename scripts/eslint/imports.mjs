// Makes imports run one way, in the order that docs/architecture.md gives.

/** As docs/architecture.md lists them. Each may import only those before it. */
const PURE = ["protocol", "statistics", "charts", "assembly", "quizzes"];
const IMPURE = [
  "sandbox",
  "toolchains",
  "languages",
  "measuring",
  "grading",
  "jobs",
  "experiments",
  "systems",
  "course",
  "explorer",
  "http",
  "cli",
];
const LAYERS = [...PURE, ...IMPURE];

/** @type {(folder: string, ...patterns: string[]) => object} */
const forbid = (folder, ...patterns) => ({
  files: [`${folder}/**`],
  rules: {
    "no-restricted-imports": [
      "error",
      { patterns: patterns.map((regex) => ({ regex, message: "See docs/architecture.md." })) },
    ],
  },
});
/** @type {(names: string[]) => string} */
const anyOf = (names) => `(${names.join("|")})(/|$)`;
export const imports = [
  ...LAYERS.map((layer, at) =>
    forbid(
      `runner/src/${layer}`,
      `^(\\.\\./)+${anyOf([...LAYERS.slice(at + 1), "website", "scripts"])}`,
      ...(PURE.includes(layer) ? ["^node:"] : []),
    ),
  ),
  forbid("website/src", `(@runner|runner/src)/${anyOf(IMPURE)}`, "^node:"),
  forbid(
    "website/markdown",
    `runner/src/${anyOf(IMPURE.filter((layer) => !["experiments", "toolchains"].includes(layer)))}`,
  ),
];
