// The `ce-config` command, which prints the settings that connect a Compiler Explorer to this runner.
import type { Command } from "commander";
import { LANGUAGE_IDS, LANGUAGES } from "../protocol/languages";
import { type JsonOption, jsonOption } from "./options";
import { printResult, UsageError } from "./terminal";

/** The address in the form that Compiler Explorer has for another instance: HOST@PORT/PATH. */
function remoteInstanceAt(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new UsageError(`"${address}" is not an address such as http://10.0.0.5:3000.`);
  }
  const isHttps = url.protocol === "https:";
  const port = url.port || (isHttps ? "443" : "80");
  const isHttpsPort = port === "443";
  if (isHttps !== isHttpsPort) throw new UsageError("Compiler Explorer uses HTTPS on port 443, and only there.");
  return `${url.hostname}@${port}${url.pathname.replace(/\/$/, "")}/ce`;
}

function printExplorerConfig(options: JsonOption & { url: string }): void {
  const setting = `compilers=${remoteInstanceAt(options.url)}`;
  const files = Object.fromEntries(
    LANGUAGE_IDS.map((id) => [`etc/config/${LANGUAGES[id].explorerId}.local.properties`, setting]),
  );
  const text = [
    ...Object.entries(files).map(([file, line]) => `# In ${file}:\n${line}`),
    "# Start Hotpath first, with HOTPATH_CE_URL set to the address at which browsers open that instance.\n" +
      "# Unless both are on this machine's loopback, also set HOTPATH_CE_ALLOW to that instance's IP address.",
  ];
  printResult({ status: "ok", files }, true, options, text.join("\n\n"));
}

export function addExplorerConfigCommand(program: Command): void {
  program
    .command("ce-config")
    .description("print the settings with which a self-hosted Compiler Explorer uses this runner's compilers")
    .option("--url <address>", "this runner, as that instance reaches it", "http://127.0.0.1:3000")
    .addOption(jsonOption())
    .action(printExplorerConfig);
}
