import { LANGUAGE_IDS, LANGUAGES } from "../protocol/languages";
import { finish, type JsonOption, UsageError } from "./terminal";

export function printExplorerConfig(options: JsonOption & { url: string }): void {
  const url = URL.canParse(options.url) ? new URL(options.url) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UsageError(`"${options.url}" is not an address such as http://10.0.0.5:3000.`);
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  if ((url.protocol === "https:") !== (port === "443"))
    throw new UsageError("Compiler Explorer uses HTTPS on port 443, and only there.");
  const setting = `compilers=${url.hostname}@${port}${url.pathname.replace(/\/$/, "")}/ce`;
  const files = Object.fromEntries(
    LANGUAGE_IDS.map((id) => [`etc/config/${LANGUAGES[id].explorerId}.local.properties`, setting]),
  );
  const text = [
    ...Object.entries(files).map(([file, line]) => `# In ${file}:\n${line}`),
    "# Start Hotpath first, with HOTPATH_CE_URL set to the address at which browsers open that instance.\n" +
      "# Unless both are on this machine's loopback, also set HOTPATH_CE_ALLOW to that instance's IP address.",
  ];
  finish({ status: "ok", files }, true, options, text.join("\n\n"));
}
