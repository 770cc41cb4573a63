import fc from "fast-check";
import { expect, test } from "vitest";
import { runCache, WAYS } from "../src/figures/cacheModel";
import { runPipeline, STAGES } from "../src/figures/pipelineModel";
import { PROGRAMS } from "../src/figures/pipelinePrograms";

test.each([
  ["No hazard", 8, []],
  ["Data", 9, ["data"]],
  ["Data, reordered", 8, []],
  ["Structural", 10, ["structural", "structural"]],
  ["Control", 9, ["control"]],
])("the pipeline runs %s in %i cycles", (name, length, hazards) => {
  const cycles = runPipeline(PROGRAMS[name]);
  expect([cycles.length, cycles.flatMap(({ hazard }) => hazard?.kind ?? [])]).toEqual([length, hazards]);
});

test("any program passes every stage in order, and each hazard costs a cycle", () => {
  const register = fc.constantFrom("a", "b", "c");
  const instruction = fc.record({
    text: fc.constant(""),
    writes: register,
    reads: fc.array(register, { maxLength: 2 }),
    loads: fc.boolean(),
    cycles: fc.integer({ min: 1, max: 3 }),
  });
  fc.assert(
    fc.property(fc.array(instruction, { minLength: 1 }), (program) => {
      const cycles = runPipeline(program);
      program.forEach((_, at) => {
        expect([...new Set(cycles.flatMap(({ slots }) => slots[at]?.stage ?? []))]).toEqual([...STAGES.keys()]);
      });
      const hazards = cycles.filter(({ hazard }) => hazard).length;
      expect(cycles.length).toBe(program.length + STAGES.length - 1 + hazards + program.at(-1).cycles - 1);
    }),
  );
});

test("a read hits exactly when fewer other lines of its set than there are ways were read since it last was", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(15), { size: "medium" }), (lines) => {
      runCache(lines).forEach(({ line, hit }, at) => {
        const last = lines.slice(0, at).lastIndexOf(line);
        const rivals = new Set(lines.slice(last + 1, at).filter((other) => other % 4 === line % 4));
        expect(hit).toBe(last >= 0 && rivals.size < WAYS);
      });
    }),
  );
});
