import { createHash } from "node:crypto";
import { Failure } from "../protocol/failure";
import { EXPLORER_PREFIX, type LanguageId, LANGUAGES } from "../protocol/languages";
import pins from "./pins.json";

/** Something that is installed as a whole, into a folder of its own. */
export interface Component {
  id: string;
  source: "conda" | "maven";
  /** SHA-256 by `name=version=build`, or by Maven coordinates. */
  packages: Record<string, string>;
  fingerprint: string;
}

const FAMILIES = {
  gcc: { language: "cpp", package: "gxx_impl_linux-64", driver: "bin/x86_64-conda-linux-gnu-g++" },
  clang: { language: "cpp", package: "clangxx", driver: "bin/clang++" },
  jdk: { language: "java", package: "openjdk", driver: "lib/jvm/bin/javac" },
} as const;

export interface Toolchain extends Component {
  family: keyof typeof FAMILIES;
  language: LanguageId;
  version: string;
  default: boolean;
  /** The compiler's path within the component's folder. */
  driver: string;
  defaultFlags: string[];
  libraries: Component;
}

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}

function component(id: string, source: Component["source"], { packages }: Pick<Component, "packages">): Component {
  return { id, source, packages, fingerprint: digest(packages).slice(0, 12) };
}

export const SANDBOX = component("sandbox", "conda", pins.support.sandbox);
export const BENCHMARK = component("benchmark", "conda", pins.support.benchmark);
export const ABSEIL = component("abseil", "conda", pins.support.abseil);
export const CALLGRIND = component("callgrind", "conda", pins.support.callgrind);
export const LINKER = component("linker", "conda", pins.support.linker);
export const VALKEY = component("valkey", "conda", pins.support.valkey);
export const MAVEN = component("maven", "conda", pins.support.maven);
export const CLANG_TOOLS = component("clang-tools", "conda", pins.support["clang-tools"]);
export const ACTIONLINT = component("actionlint", "conda", pins.support.actionlint);
export const BOOST = component("boost", "conda", pins.support.boost);
export const TBB = component("tbb", "conda", pins.support.tbb);
const TBB_2020 = component("tbb-2020", "conda", pins.support["tbb-2020"]);
export const OPENMP = component("openmp", "conda", pins.support.openmp);
export const SYSTEMS = component("systems", "conda", pins.support.systems);
export const JMH = component("jmh", "maven", pins.jmh);
export const DISRUPTOR = component("disruptor", "maven", pins.disruptor);
export const { mavenDependencyPlugin: MAVEN_DEPENDENCY_PLUGIN, pyRattler: PY_RATTLER } = pins;

export const TOOLCHAINS: Toolchain[] = Object.entries(pins.toolchains).map(([id, pin]) => {
  const family = pin.family as Toolchain["family"];
  const { language, driver, package: main } = FAMILIES[family];
  const version = Object.keys(pin.packages)
    .find((spec) => spec.startsWith(`${main}=`))
    ?.split("=")[1];
  if (version === undefined) throw new Error(`The pin of ${id} has no ${main} package.`);
  return {
    ...component(id, "conda", pin),
    family,
    language,
    version,
    default: pin.default,
    driver,
    defaultFlags: "standard" in pin ? ["-O2", `-std=${pin.standard}`] : [],
    libraries: language === "cpp" ? BENCHMARK : JMH,
  };
});

export const DEFAULT_TOOLCHAINS = TOOLCHAINS.filter((toolchain) => toolchain.default);

/** The TBB that a toolchain's parallel algorithms run on. Before gcc 11, they use an interface that TBB 2021 removed. */
export function tbbFor({ family, version }: Toolchain): Component {
  return family === "gcc" && parseInt(version) < 11 ? TBB_2020 : TBB;
}

/** The toolchain with that id, or without one the language's first. */
export function toolchainFor(language: LanguageId, id?: string): Toolchain {
  const choices = TOOLCHAINS.filter((each) => each.language === language);
  const found = id === undefined ? choices[0] : choices.find((each) => each.id === id);
  if (found) return found;
  if (id?.startsWith(EXPLORER_PREFIX)) {
    throw new Failure(
      "rejected",
      `${id} is Compiler Explorer's, and can only list code. Choose one of ours to run it.`,
    );
  }
  const ids = choices.map((each) => each.id).join(", ");
  throw new Failure("rejected", `"${id}" is not a ${LANGUAGES[language].title} toolchain. Choose one of ${ids}.`);
}
