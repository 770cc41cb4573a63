// Explains the assembler's directives, which a listing shows when inline assembly has them.
import { isDataDirective } from "../data/values";
import { firstWord } from "../lineKinds";
import { findSentence, type Sentences } from "../sentences";

const DATA = "Bytes that the assembler copies in as they are. Among instructions, the CPU runs them as code.";
const ANY_OTHER = "A directive: it tells the assembler what to do, and the CPU never sees it.";

const SENTENCES: Sentences = [
  [/^\.(rept|irpc?|endr)$/, "The assembler repeats the lines from here, or up to here, several times."],
  [/^\.(macro|endm)$/, "The start or end of a macro: lines that the assembler copies to wherever it is named."],
  [/align/, "The assembler pads the code here, so that what follows starts at a round address."],
  [
    /section$|^\.(previous|text|data)$/,
    "What follows goes into another section of the program, away from the lines above.",
  ],
];

export function explainDirective(text: string): string {
  if (isDataDirective(text)) return DATA;
  return findSentence(SENTENCES, firstWord(text)) ?? ANY_OTHER;
}
