/** Sentences for the assembler's directives, which a listing shows when inline assembly has them. */
import { isValue } from "../data/values";

export function explainDirective(text: string): string {
  const [word = ""] = text.split(" ", 1);
  if (isValue(text))
    return "Bytes that the assembler copies in as they are. Among instructions, the CPU runs them as code.";
  if (/^\.(rept|irpc?|endr)$/.test(word))
    return "The assembler repeats the lines from here, or up to here, several times.";
  if (/^\.(macro|endm)$/.test(word))
    return "The start or end of a macro: lines that the assembler copies to wherever it is named.";
  if (word.includes("align"))
    return "The assembler pads the code here, so that what follows starts at a round address.";
  if (/section$|^\.(previous|text|data)$/.test(word))
    return "What follows goes into another section of the program, away from the lines above.";
  return "A directive: it tells the assembler what to do, and the CPU never sees it.";
}
