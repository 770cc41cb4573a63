export const LAYOUTS = 8;

const LINE_BYTES = 64;
/** Compilers align functions to this. */
const QUARTER_BYTES = 16;
const MOST_SPACER_LINES = 32;

/** Sections that the linker keeps apart from ordinary code, and that stay where it puts them. */
const SET_APART = /^\.text\.(unlikely|startup|exit)\b/;

/** The sections of an ELF object that hold one function each. The object came from a sandbox, so it may be anything. */
export function functionSections(object: Buffer): string[] {
  try {
    const headers = Number(object.readBigUInt64LE(0x28));
    const header = (index: number): number => headers + index * object.readUInt16LE(0x3a);
    const names = Number(object.readBigUInt64LE(header(object.readUInt16LE(0x3e)) + 0x18));
    return Array.from({ length: object.readUInt16LE(0x3c) }, (_, index) => {
      const start = names + object.readUInt32LE(header(index));
      return object.toString("latin1", start, Math.min(object.indexOf(0, start), start + 4096));
    }).filter((name) => /^\.text\.[\w.$]+$/.test(name) && !SET_APART.test(name));
  } catch (error) {
    if (error instanceof RangeError) return [];
    throw error;
  }
}

/**
 * A linker script for one layout. Over the layouts, every function starts twice in each quarter of a cache line, at
 * varying distances from the others. A function that asks for more alignment still gets it.
 */
export function layoutScript(sections: readonly string[], layout: number): string {
  let state = layout + 1;
  const placed = sections.map((section) => {
    state = (state * 48271) % 0x7fffffff;
    const padding = (state % MOST_SPACER_LINES) * LINE_BYTES + ((layout * QUARTER_BYTES) % LINE_BYTES);
    return `    . = ALIGN(${LINE_BYTES}) + ${padding}; *snippet.o(${section})\n`;
  });
  return `SECTIONS {\n  .text.layout : ALIGN(${LINE_BYTES}) {\n${placed.join("")}  }\n} INSERT AFTER .text;\n`;
}
