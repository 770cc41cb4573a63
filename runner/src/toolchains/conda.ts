// Installs pinned packages from conda-forge: with a conda client if there is one, and otherwise with py-rattler.
import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import * as z from "zod";
import { messageOf } from "../protocol/failure";
import { type Home, packageRoot } from "./locations";
import { type Component, PY_RATTLER } from "./pinned";
import { findProgram, runProgram } from "./programs";

const CLIENTS = ["micromamba", "mamba", "conda"];

function findClient(): string | undefined {
  // After `conda init` a client is a shell function, and only these variables say where its program is.
  const activated = [process.env.MAMBA_EXE, process.env.CONDA_EXE].filter((path) => path && existsSync(path));
  return [...CLIENTS.map(findProgram), ...activated].find(Boolean);
}

/** The name of what will install conda's packages. */
export function condaInstallerName(): string {
  return basename(findClient() ?? "py-rattler");
}

/** Puts py-rattler in a folder of our own, and returns the Python to run it with. */
async function prepareRattler(folder: string): Promise<string> {
  const python = findProgram("python3") ?? findProgram("python");
  if (!python) throw new Error("Neither a conda client nor Python is on the PATH. Install micromamba or Python 3.");
  const marker = join(folder, ".installed");
  if (existsSync(marker)) return python;
  await rm(folder, { recursive: true, force: true });
  const install = ["-m", "pip", "install", "--only-binary=:all:", "--target", folder, `py-rattler==${PY_RATTLER}`];
  try {
    await runProgram(python, install);
  } catch (error) {
    if (!messageOf(error).includes("No module named pip")) throw error;
    await runProgram(python, ["-m", "venv", join(folder, "venv")]).catch(() => {
      throw new Error(
        "This Python has neither pip nor venv. Install one (Debian, Ubuntu: python3-pip), or micromamba.",
      );
    });
    await runProgram(join(folder, "venv", "bin", "python"), install);
  }
  await writeFile(marker, "");
  return python;
}

/** py-rattler reads `name=version=build` only as `name ==version build`. */
const toRattlerSpec = (spec: string): string => spec.replace(/=(.*)=/, " ==$1 ");

/** Every client checks a download against its index. This checks the index against our pins. */
async function verify(component: Component, prefix: string): Promise<void> {
  for (const [spec, pinned] of Object.entries(component.packages)) {
    const record = await readFile(join(prefix, "conda-meta", `${spec.replaceAll("=", "-")}.json`), "utf8");
    const { sha256 } = z.object({ sha256: z.string() }).parse(JSON.parse(record));
    if (sha256 !== pinned) throw new Error(`${spec} has the SHA-256 ${sha256}, but ${pinned} is pinned.`);
  }
}

/** Everything runs on the sandbox's own C library, whatever the host has. */
const SANDBOX_GLIBC = { CONDA_OVERRIDE_GLIBC: "2.28" };

async function installWithClient(client: string, prefix: string, specs: string[], downloads: string): Promise<void> {
  const onlyCondaForge = ["--override-channels", "--channel", "conda-forge"];
  await runProgram(client, ["create", "--yes", "--quiet", "--prefix", prefix, ...onlyCondaForge, ...specs], {
    ...SANDBOX_GLIBC,
    CONDA_PKGS_DIRS: join(downloads, "conda"),
    CONDA_ADD_PIP_AS_PYTHON_DEPENDENCY: "false",
    CONDA_REGISTER_ENVS: "false",
  });
}

async function installWithRattler(prefix: string, specs: string[], downloads: string): Promise<void> {
  const library = join(downloads, `py-rattler-${PY_RATTLER}`);
  const python = await prepareRattler(library);
  const script = join(packageRoot(), "runner", "src", "toolchains", "rattler_install.py");
  const args = [script, join(downloads, "rattler"), prefix, ...specs.map(toRattlerSpec)];
  await runProgram(python, args, { ...SANDBOX_GLIBC, PYTHONPATH: library });
}

export async function installConda(home: Home, component: Component): Promise<void> {
  const prefix = home.prefix(component);
  const specs = Object.keys(component.packages);
  const downloads = join(home.path, "downloads");
  const client = findClient();
  if (client) await installWithClient(client, prefix, specs, downloads);
  else await installWithRattler(prefix, specs, downloads);
  await verify(component, prefix);
}
