// What each language needs to compile in Compiler Explorer, where an editor holds one file and adds no flags.
import { codeOnly } from "@runner/protocol/codeOnly";
import type { SourceFile } from "@runner/protocol/jobs";
import { type LanguageId, LANGUAGES } from "@runner/protocol/languages";
import { librariesUsed } from "@runner/protocol/libraries";
import { withoutDataFiles } from "../snippet/inputs";
import { cppUnits } from "./cppUnits";
import type { ChosenCompiler } from "./explorerCompilers";
import { mergeJavaFiles, withoutPublicTypes } from "./javaUnit";

interface ExplorerLanguage {
  /** Turns the snippet's files into files that each compile alone. */
  units(files: SourceFile[], compilers: ChosenCompiler[]): SourceFile[];
  /** The flags for one of those, with any that Hotpath's own compilers would add by themselves. */
  flags(unit: SourceFile, compiler: ChosenCompiler): string;
}

/** For a language that needs nothing: each file gets an editor, and the flags are the build's own. */
const UNCHANGED: ExplorerLanguage = {
  units: (files) => withoutDataFiles(files),
  flags: (_unit, { flags }) => flags,
};

const EXPLORER_LANGUAGES: Partial<Record<LanguageId, ExplorerLanguage>> = {
  cpp: {
    units: (files) => cppUnits(withoutDataFiles(files)),
    flags(unit, { flags, ours }) {
      const given = flags.split(/\s+/);
      const lacksOpenmpFlag = librariesUsed([unit], given).includes("openmp") && !given.includes("-fopenmp");
      return lacksOpenmpFlag && !ours ? `${flags} -fopenmp` : flags;
    },
  },
  java: {
    units(files, compilers) {
      const sources = files.filter(({ name }, index) => index === 0 || LANGUAGES.java.source.test(name));
      const merged = mergeJavaFiles(sources.map(({ content }) => content));
      // JMH wants its classes to be public, and Hotpath's compilers take any.
      const content = compilers.every(({ ours }) => ours) ? merged : withoutPublicTypes(merged);
      return [{ name: LANGUAGES.java.snippetFile, content }];
    },
    // A build's own flags are for the JVM, which Compiler Explorer does not run.
    flags(unit, { ours }) {
      const usesVectors = codeOnly(unit.content).includes("jdk.incubator.vector");
      return usesVectors && !ours ? "--add-modules jdk.incubator.vector" : "";
    },
  },
};

export function explorerLanguageOf(language: LanguageId): ExplorerLanguage {
  return EXPLORER_LANGUAGES[language] ?? UNCHANGED;
}
