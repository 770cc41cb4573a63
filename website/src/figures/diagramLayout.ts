export interface Box {
  id: string;
  text: string;
  note?: string | undefined;
  /** Its column and row. */
  at: [number, number];
  /** In columns. */
  wide: number;
  /** Whether it is data, and not code that runs. */
  memory: boolean;
  /** Whether this step brought it. */
  fresh: boolean;
}

export interface Arrow {
  from: string;
  to: string;
  label: string;
  fresh: boolean;
}

export interface Drawing {
  title: string;
  /** `says` is HTML. */
  steps: { says: string; boxes: Box[]; arrows: Arrow[] }[];
}

export interface Frame {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Few enough for its words to be read on a phone. */
export const COLUMNS = 3;
const CELL = { width: 140, height: 84 };
const BOX = { width: 116, height: 44 };

export function frameOf({ at: [column, row], wide }: Box): Frame {
  const width = BOX.width + (wide - 1) * CELL.width;
  return { x: 2 + column * CELL.width, y: 2 + row * CELL.height, width, height: BOX.height };
}

/** The same for every step, so that the page does not jump. */
export function viewBoxOf({ steps }: Drawing): string {
  const bottom = Math.max(0, ...steps.flatMap(({ boxes }) => boxes.map((box) => frameOf(box).y)));
  return `0 0 ${(COLUMNS - 1) * CELL.width + BOX.width + 4} ${bottom + BOX.height + 2}`;
}

/** Straight across or straight down where the boxes face each other, and otherwise from middle to middle. */
export function lineBetween(from: Frame, to: Frame): { x1: number; y1: number; x2: number; y2: number } {
  const middle = ({ x, width }: Frame): number => x + width / 2;
  if (from.y === to.y) {
    const y = from.y + from.height / 2;
    const [x1, x2] = from.x < to.x ? [from.x + from.width, to.x] : [from.x, to.x + to.width];
    return { x1, y1: y, x2, y2: y };
  }
  const left = Math.max(from.x, to.x);
  const right = Math.min(from.x + from.width, to.x + to.width);
  const facing = right - left > BOX.width / 2;
  const lean = (Math.sign(middle(to) - middle(from)) * BOX.width) / 4;
  const [x1, x2] = facing ? [(left + right) / 2, (left + right) / 2] : [middle(from) + lean, middle(to) - lean];
  const [y1, y2] = from.y < to.y ? [from.y + from.height, to.y] : [from.y, to.y + to.height];
  return { x1, y1, x2, y2 };
}
