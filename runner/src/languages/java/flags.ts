// The flags that a learner may give the JVM. None names a file, loads an agent or runs a command.
// To allow another, follow docs/extending.md. The lists are split at any white space, so a new name may have its own line.
import { allowList, anyOf } from "../allowList";

/** What may follow `-XX:+` or `-XX:-`. */
const SWITCHES = `
  AlwaysPreTouch BackgroundCompilation DoEscapeAnalysis EliminateAllocations EliminateLocks Inline
  OptimizeStringConcat PrintCompilation PrintInlining RangeCheckElimination RestrictContended TieredCompilation
  UnlockDiagnosticVMOptions UnlockExperimentalVMOptions UseCMoveUnconditionally UseCompactObjectHeaders
  UseCompressedOops UseCountedLoopSafepoints UseFMA UseLoopPredicate UseOnStackReplacement UseSuperWord
  UseTypeProfile UseVectorCmov Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC`;

/** Those that take a number, as in `-XX:MaxInlineSize=0`. */
const NUMBERS = `
  AutoBoxCacheMax CompileThreshold ConditionalMoveLimit FreqInlineSize InlineSmallCode LoopMaxUnroll LoopUnrollLimit
  MaxGCPauseMillis MaxInlineLevel MaxInlineSize MaxRecursiveInlineLevel MaxTrivialSize MaxVectorSize
  TieredStopAtLevel TypeProfileWidth UseAVX UseSSE`;

export const refuseFlag = allowList(
  [
    "-Xint|-Xbatch|-Xcomp|-ea|-da|-server",
    "-X(ms|mx|mn|ss)\\d+[kKmMgG]?",
    "-D[\\w.]+(=[\\w.+-]*)?",
    `-XX:[+-]${anyOf(SWITCHES)}`,
    `-XX:${anyOf(NUMBERS)}=\\d+`,
  ],
  "Java's flags go to the JVM: use -Xint, -Xmx, -D, or a JIT or collector option such as -XX:-Inline.",
);
