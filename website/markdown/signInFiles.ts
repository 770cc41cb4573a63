// Lists the files that the built sign-in page loads, which a course with closed reading must still serve to anyone.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const ICONS = ["/logo.svg", "/favicon.ico"];
const ASSET_PATH = /\/assets\/[\w./~-]+/g;

/** Where the bundler has put each chunk of JavaScript. */
interface ClientManifest {
  /** The ids of the assets, by the name of a chunk. */
  origins: Record<string, (string | number)[]>;
  assets: Record<string, { js?: { publicPath: string }[] }>;
}

/** The names of the chunks that a route needs, nested as its modules are. */
type ChunkNames = string | { [module: string]: ChunkNames };

function flatten(names: ChunkNames): string[] {
  return typeof names === "string" ? [names] : Object.values(names).flatMap(flatten);
}

/** The scripts that the page's route loads once the page has started. Its HTML does not name them. */
function routeScripts(outDir: string): string[] {
  const readGenerated = (name: string): unknown =>
    JSON.parse(readFileSync(join(outDir, "..", ".docusaurus", name), "utf8"));
  const manifest = readGenerated("client-manifest.json") as ClientManifest;
  const chunksByRoute = readGenerated("routesChunkNames.json") as Record<string, ChunkNames>;

  const routes = Object.entries(chunksByRoute).filter(([route]) => route.startsWith("/sign-in"));
  const chunkNames = routes.flatMap(([, names]) => flatten(names));
  const assetIds = chunkNames.flatMap((name) => manifest.origins[name] ?? []);
  const scripts = assetIds.flatMap((id) => manifest.assets[id]?.js ?? []);
  return scripts.map(({ publicPath }) => publicPath);
}

export function signInFiles(outDir: string): string[] {
  const assetsNamedIn = (path: string): string[] => readFileSync(join(outDir, path), "utf8").match(ASSET_PATH) ?? [];
  const linked = assetsNamedIn("sign-in/index.html");
  const fonts = linked.filter((path) => path.endsWith(".css")).flatMap(assetsNamedIn);
  return [...new Set([...ICONS, ...linked, ...fonts, ...routeScripts(outDir)])];
}
