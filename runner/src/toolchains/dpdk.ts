// Finds the host's own DPDK, as conda-forge has none to pin.
import { execFileSync } from "node:child_process";
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";

export interface Dpdk {
  includes: string[];
  /** The folder of libbsd's headers. DPDK's headers include them if it was built with libbsd. */
  bsd: string | undefined;
  /** The path of each shared library that its programs load, by the name that they ask for. */
  libraries: Record<string, string>;
  /** Changes when it is upgraded. */
  fingerprint: string;
}

/** Packet buffers, and the devices that need no network card. */
const PARTS = ["eal", "ethdev", "mbuf", "mempool", "mempool_ring", "ring", "net", "net_ring", "net_null"];
/** A newer C library has these as stubs, which must come with it. */
const C_LIBRARY_STUBS = ["libdl.so.2", "libpthread.so.0", "librt.so.1"];

/** The path in a line of ldd's, such as `libc.so.6 => /lib/libc.so.6 (0x7f…)`. */
const LDD_PATH = /(\/\S+) \(0x/g;

function outputOf(program: string, ...args: string[]): string {
  return execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }).trim();
}

function findIncludeFolders(): string[] {
  const flags = outputOf("pkg-config", "--cflags-only-I", "--keep-system-cflags", "libdpdk").split(/\s+/);
  const folders = flags.map((flag) => flag.slice("-I".length));
  return folders.filter((folder) => existsSync(join(folder, "rte_config.h")) || existsSync(join(folder, "rte_eal.h")));
}

/** DPDK's own libraries, and all that they load. */
function withDependencies(parts: readonly string[]): Dpdk["libraries"] {
  const dependencies = [...outputOf("ldd", ...parts).matchAll(LDD_PATH)].map(([, path = ""]) => path);
  const libc = dependencies.find((path) => basename(path) === "libc.so.6") ?? "";
  const stubs = C_LIBRARY_STUBS.map((name) => join(libc, "..", name));

  const libraries: Dpdk["libraries"] = {};
  // A file is called librte_eal.so.23.0, and asked for as librte_eal.so.23.
  for (const path of parts) libraries[basename(path).replace(/(\.so\.\d+)\.\d+$/, "$1")] = path;
  for (const path of [...dependencies, ...stubs]) libraries[basename(path)] = realpathSync(path);
  return libraries;
}

/** Throws if it is not installed. */
function locate(): Dpdk {
  const includes = findIncludeFolders();
  const libraryFolder = outputOf("pkg-config", "--variable=libdir", "libdpdk");
  const parts = PARTS.map((part) => realpathSync(join(libraryFolder, `librte_${part}.so`)));
  const bsd = includes.flatMap((folder) => [join(folder, "bsd"), join(folder, "..", "bsd")]).find(existsSync);
  const fingerprint = parts.map((path) => `${path} ${statSync(path).mtimeMs}`).join();
  return { includes, bsd, libraries: withDependencies(parts), fingerprint };
}

let found: Dpdk | undefined;

/** Where pkg-config says that it is. It looks again until it is there, so that installing it needs no restart. */
export function findDpdk(): Dpdk | undefined {
  try {
    found ??= locate();
    return found;
  } catch {
    return undefined;
  }
}
