// Declares whether the edits to the measuring code can change results. See CONTRIBUTING.md.
import { say } from "../runner/src/cli/terminal";
import { declareMethod } from "../runner/src/experiments/method";
import { typedCommand } from "../runner/src/toolchains/locations";
import { root } from "./steps";

const USAGE = `Say what your edits to the measuring code do:
  npm run method -- same       They cannot change any result, so the recordings stay up to date.
  npm run method -- changed    They can, so every experiment must be recorded again.`;

const results = process.argv[3];
if (results === "same") {
  say(`The method is still version ${declareMethod(root, results)}. Recordings made by that version are up to date.`);
} else if (results === "changed") {
  say(`The method is now version ${declareMethod(root, results)}. Record again: ${typedCommand("record")}`);
} else {
  throw new Error(USAGE);
}
