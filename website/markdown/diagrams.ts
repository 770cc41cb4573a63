import * as z from "zod";
import { readYaml } from "../../runner/src/experiments/authoring";
import { inlineHtml } from "../../runner/src/experiments/questions";
import { type Arrow, type Box, COLUMNS, type DiagramData } from "../src/figures/diagramLayout";

const AuthoredBox = z.strictObject({
  text: z.string().min(1).max(16),
  note: z.string().max(44).optional(),
  at: z.tuple([
    z
      .number()
      .min(0)
      .max(COLUMNS - 1),
    z.number().min(0).max(9),
  ]),
  wide: z.number().min(1).max(COLUMNS).default(1),
  memory: z.boolean().default(false),
});

const AuthoredDiagram = z.strictObject({
  title: z.string().min(1),
  steps: z
    .array(
      z.strictObject({
        says: z.string().min(1),
        drop: z.array(z.string()).default([]),
        boxes: z.record(z.string(), AuthoredBox).default({}),
        arrows: z
          .array(z.string().regex(/^\w+ > \w+( \(.{1,24}\))?$/, "must be FROM > TO, or FROM > TO (LABEL)"))
          .default([]),
      }),
    )
    .min(1),
});

/** A diagram block, with each step worked out in full from what it adds and drops. */
export function readDiagram(yaml: string, file: string, firstLine: number): DiagramData {
  const authored = readYaml(AuthoredDiagram, yaml, file, firstLine);
  let boxes: Box[] = [];
  let arrows: Arrow[] = [];
  const steps = authored.value.steps.map((step, at) => {
    const mustExist = (part: string, id: string): void => {
      if (!boxes.some((box) => box.id === id)) throw authored.errorAt(["steps", at, part], `there is no box "${id}"`);
    };
    for (const id of step.drop) mustExist("drop", id);
    const stays = (id: string): boolean => !step.drop.includes(id);
    boxes = [
      ...boxes.filter(({ id }) => stays(id) && !(id in step.boxes)).map((box) => ({ ...box, fresh: false })),
      ...Object.entries(step.boxes).map(([id, box]) => ({ id, ...box, fresh: at > 0 })),
    ];
    const added = step.arrows.map((text): Arrow => {
      const [, from = "", to = "", label = ""] = /^(\w+) > (\w+)(?: \((.*)\))?$/.exec(text) ?? [];
      for (const id of [from, to]) mustExist("arrows", id);
      return { from, to, label, fresh: at > 0 };
    });
    const kept = ({ from, to }: Arrow): boolean =>
      stays(from) && stays(to) && !added.some((arrow) => arrow.from === from && arrow.to === to);
    arrows = [...arrows.filter(kept).map((arrow) => ({ ...arrow, fresh: false })), ...added];
    return { says: inlineHtml(step.says), boxes, arrows };
  });
  return { title: authored.value.title, steps };
}
