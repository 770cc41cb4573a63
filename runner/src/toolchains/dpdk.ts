import { execFileSync } from "node:child_process";
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";

/** The host's own DPDK, as conda-forge has none to pin. */
export interface Dpdk {
  includes: string[];
  /** The folder of libbsd's headers, which its own include if it was built with that. */
  bsd: string | undefined;
  /** The path of each shared library that its programs load, by the name that they ask for. */
  libraries: Record<string, string>;
  /** Changes when it is upgraded. */
  fingerprint: string;
}

/** Packet buffers, and the devices that need no network card. */
const PARTS = ["eal", "ethdev", "mbuf", "mempool", "mempool_ring", "ring", "net", "net_ring", "net_null"];
/** A newer C library has these as stubs, which must come with it. */
const C_LIBRARY = ["libdl.so.2", "libpthread.so.0", "librt.so.1"];

const ask = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }).trim();

function locate(): Dpdk {
  const includes = ask("pkg-config", "--cflags-only-I", "--keep-system-cflags", "libdpdk")
    .split(/\s+/)
    .map((flag) => flag.slice("-I".length))
    .filter((folder) => ["rte_config.h", "rte_eal.h"].some((header) => existsSync(join(folder, header))));
  const folder = ask("pkg-config", "--variable=libdir", "libdpdk");
  const parts = PARTS.map((part) => realpathSync(join(folder, `librte_${part}.so`)));
  const loaded = [...ask("ldd", ...parts).matchAll(/(\/\S+) \(0x/g)].map(([, path = ""]) => path);
  const libc = loaded.find((path) => basename(path) === "libc.so.6") ?? "";
  const named = [
    // A file is called librte_eal.so.23.0, and asked for as librte_eal.so.23.
    ...parts.map((path) => [basename(path).replace(/(\.so\.\d+)\.\d+$/, "$1"), path]),
    ...[...loaded, ...C_LIBRARY.map((name) => join(libc, "..", name))].map((path) => [basename(path), path]),
  ] as [string, string][];
  const libraries = Object.fromEntries(named.map(([name, path]) => [name, realpathSync(path)]));
  const bsd = includes.flatMap((each) => [join(each, "bsd"), join(each, "..", "bsd")]).find(existsSync);
  return { includes, bsd, libraries, fingerprint: parts.map((path) => `${path} ${statSync(path).mtimeMs}`).join() };
}

let found: Dpdk | undefined;

/** Where pkg-config says that it is. It looks again until it is there, so that installing it needs no restart. */
export function findDpdk(): Dpdk | undefined {
  try {
    return (found ??= locate());
  } catch {
    return undefined;
  }
}
