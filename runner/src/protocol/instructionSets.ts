// What each instruction set is called and what its listings offer. `assembly/` has the code that reads each one.

export const INSTRUCTION_SET_IDS = ["x86", "bytecode"] as const;
export type InstructionSetId = (typeof INSTRUCTION_SET_IDS)[number];

export interface InstructionSetInfo {
  /** What the page calls a listing in it. */
  listingTitle: string;
  /** Whether a diff can ignore which registers were chosen. */
  hasRegisters: boolean;
  /** Whether it can be written in Intel's syntax as well as in AT&T's. */
  hasIntelSyntax: boolean;
  /** Compiler Explorer's name for the instruction set. */
  explorerId: string;
}

export const INSTRUCTION_SETS: Record<InstructionSetId, InstructionSetInfo> = {
  x86: { listingTitle: "Assembly", hasRegisters: true, hasIntelSyntax: true, explorerId: "amd64" },
  bytecode: { listingTitle: "Bytecode", hasRegisters: false, hasIntelSyntax: false, explorerId: "java" },
};
