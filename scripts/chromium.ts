// Finds a browser for the tests to use, and installs one if there is none.
import { existsSync } from "node:fs";
import { say } from "../runner/src/cli/terminal";
import { findProgram } from "../runner/src/toolchains/programs";
import { npmProgram, succeeds } from "./steps";

/** The headless shell comes first: it is the same engine without the windows, and takes a third less CPU time. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The path of a Chromium: the user's own, or else one that this installs. */
export async function findOrInstallChromium(): Promise<string> {
  const downloaded = (await import("@playwright/test")).chromium.executablePath();
  const find = (): string | undefined =>
    [process.env.HOTPATH_CHROMIUM, ...NAMES.map(findProgram), downloaded].find((path) => path && existsSync(path));

  if (!find() && process.getuid?.() === 0 && findProgram("apt-get")) {
    say("Installing the system's Chromium ...");
    const quiet = { DEBIAN_FRONTEND: "noninteractive" };
    if (succeeds("apt-get", ["update", "-qq"]))
      succeeds("apt-get", ["install", "-y", "-qq", "chromium-headless-shell"], quiet);
  }
  if (!find()) {
    say("Downloading Playwright's Chromium ...");
    succeeds(npmProgram("playwright"), ["install", "--no-shell", "chromium"]);
  }
  const found = find();
  if (found) return found;
  throw new Error(
    "Chromium was not found and could not be installed. Install it, or set HOTPATH_CHROMIUM to its path.",
  );
}
