// The programs that the pipeline figure offers: one for each kind of hazard, and two without any.
import type { Instruction } from "./pipelineModel";

const add = (writes: string, read: string): Instruction => ({ text: `${writes} = ${read} + 1`, writes, reads: [read] });
const load: Instruction = { text: "a = load p", writes: "a", reads: ["p"], loads: true };

export const PROGRAMS = {
  "No hazard": [add("a", "w"), add("b", "x"), add("c", "y"), add("d", "z")],
  Data: [load, add("b", "a"), add("c", "y"), add("d", "z")],
  "Data, reordered": [load, add("c", "y"), add("b", "a"), add("d", "z")],
  Structural: [
    { text: "a = w / 7", writes: "a", reads: ["w"], cycles: 3 },
    add("b", "x"),
    add("c", "y"),
    add("d", "z"),
  ],
  Control: [
    { text: "if w, go to c", reads: ["w"] },
    { ...add("a", "w"), wrongPath: true },
    { ...add("b", "x"), wrongPath: true },
    add("c", "y"),
    add("d", "z"),
  ],
} satisfies Record<string, Instruction[]>;
