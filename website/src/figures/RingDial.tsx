// Draws a ring buffer as a dial: its slots in a circle, and a hand for each of its two counters.
import type { ReactNode } from "react";
import styles from "./RingBuffer.module.css";
import { type Ring, SLOTS } from "./ringModel";

/** Distances from the centre of the dial. */
const RADIUS = { slots: 72, slotNumbers: 105, writtenHand: 46, readHand: 34 };
const SLOT_RADIUS = 21;

/** Slot 0 is at the top, and the others follow clockwise. */
function positionOf(slot: number, radius: number): { x: number; y: number } {
  const angle = (2 * Math.PI * slot) / SLOTS;
  return { x: Math.round(radius * Math.sin(angle)), y: Math.round(-radius * Math.cos(angle)) };
}

export function RingDial({ ring }: { ring: Ring }): ReactNode {
  const { slots, written, read } = ring;
  const usedCount = written - read;
  const writtenTip = positionOf(written, RADIUS.writtenHand);
  const readTip = positionOf(read, RADIUS.readHand);
  return (
    <svg
      className={styles.dial}
      viewBox="-115 -115 230 230"
      role="img"
      aria-label={`${usedCount} of ${SLOTS} slots are in use`}
    >
      {slots.map((item, slot) => {
        const { x, y } = positionOf(slot, RADIUS.slots);
        const slotsPastReadHand = (slot - (read % SLOTS) + SLOTS) % SLOTS;
        const used = slotsPastReadHand < usedCount;
        return (
          <g key={slot} data-used={used}>
            <circle cx={x} cy={y} r={SLOT_RADIUS} />
            <text x={x} y={y}>
              {item ?? (used ? "?" : "")}
            </text>
            <text {...positionOf(slot, RADIUS.slotNumbers)} className={styles.number}>
              {slot}
            </text>
          </g>
        );
      })}
      <line data-hand="written" x2={writtenTip.x} y2={writtenTip.y} />
      <line data-hand="read" x2={readTip.x} y2={readTip.y} />
    </svg>
  );
}
