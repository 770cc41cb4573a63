import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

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

const forbid = (folder, ...patterns) => ({
  files: [`${folder}/**`],
  rules: {
    "no-restricted-imports": [
      "error",
      { patterns: patterns.map((regex) => ({ regex, message: "See docs/architecture.md." })) },
    ],
  },
});
const anyOf = (names) => `(${names.join("|")})(/|$)`;
const imports = [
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

export default defineConfig(
  { ignores: ["dist", "website/build*", "website/.docusaurus", "test-results"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["runner/src/**/*.ts", "scripts/*.ts", "website/{src,markdown}/**/*.{ts,tsx}"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-misused-promises": "error",
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  imports,
  { files: ["website/src/**"], extends: [reactHooks.configs.flat.recommended] },
);
