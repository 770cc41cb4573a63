import { type ReactNode, useId, useState } from "react";
import styles from "./Diagram.module.css";
import { type Arrow, type Box, type Drawing, frameOf, lineBetween, viewBoxOf } from "./diagramLayout";
import shared from "./Figure.module.css";

function BoxShape({ box }: { box: Box }): ReactNode {
  const frame = frameOf(box);
  const x = frame.x + frame.width / 2;
  const y = frame.y + frame.height / 2;
  return (
    <g data-fresh={box.fresh} data-memory={box.memory}>
      <rect {...frame} rx={box.memory ? 2 : 14} />
      <text x={x} y={box.note ? y - 7 : y} className={styles.name}>
        {box.text}
      </text>
      <text x={x} y={y + 9}>
        {box.note}
      </text>
    </g>
  );
}

function ArrowShape({ arrow, boxes, marker }: { arrow: Arrow; boxes: Box[]; marker: string }): ReactNode {
  const frame = (id: string): ReturnType<typeof frameOf> => frameOf(boxes.find((box) => box.id === id) as Box);
  const line = lineBetween(frame(arrow.from), frame(arrow.to));
  return (
    <g data-fresh={arrow.fresh}>
      <line {...line} markerEnd={`url(#${marker}-${arrow.fresh})`} />
      <text x={(line.x1 + line.x2) / 2} y={(line.y1 + line.y2) / 2} className={styles.label}>
        {arrow.label}
      </text>
    </g>
  );
}

/** A design that is built up a step at a time. Every step's words are always there, so it reads without a script. */
export function Diagram(drawing: Drawing): ReactNode {
  const { title, steps } = drawing;
  const [shown, setShown] = useState(0);
  const marker = useId().replace(/\W/g, "");
  const { boxes = [], arrows = [] } = steps[shown] ?? {};
  const nameOf = (id: string): string | undefined => boxes.find((box) => box.id === id)?.text;
  const inWords = arrows.map(({ from, to }) => `${nameOf(from)} to ${nameOf(to)}`).join("; ");
  return (
    <figure className={`${shared.figure} ${styles.diagram}`} aria-label={title}>
      <span className="eyebrow">{title}</span>
      <div className={styles.parts}>
        <svg viewBox={viewBoxOf(drawing)} role="img" aria-label={`Step ${shown + 1}: ${inWords}`}>
          {[true, false].map((fresh) => (
            <marker
              key={String(fresh)}
              id={`${marker}-${fresh}`}
              viewBox="0 0 8 8"
              refX={7}
              refY={4}
              markerWidth={6}
              markerHeight={6}
              orient="auto"
            >
              <path d="M0 0 8 4 0 8z" data-fresh={fresh} />
            </marker>
          ))}
          {boxes.map((box) => (
            <BoxShape key={box.id} box={box} />
          ))}
          {arrows.map((arrow) => (
            <ArrowShape key={`${arrow.from} ${arrow.to}`} arrow={arrow} boxes={boxes} marker={marker} />
          ))}
        </svg>
        <div className={styles.steps}>
          {steps.map(({ says }, at) => (
            <button key={says} type="button" aria-pressed={at === shown} onClick={() => setShown(at)}>
              <b>{at + 1}</b>
              <span dangerouslySetInnerHTML={{ __html: says }} />
            </button>
          ))}
        </div>
      </div>
    </figure>
  );
}
