// Simulates a ring buffer with one producer and one consumer, one step of either at a time.

export const SLOTS = 8;

export interface Ring {
  /** Items are numbered from 1. A slot keeps its last item after that has been read. */
  slots: (number | undefined)[];
  written: number;
  read: number;
  /** The index of the step that each side takes next. */
  producerStep: number;
  consumerStep: number;
  received: (number | undefined)[];
  /** What has just happened. */
  message: string;
}

export const EMPTY: Ring = {
  slots: Array<undefined>(SLOTS).fill(undefined),
  written: 0,
  read: 0,
  producerStep: 0,
  consumerStep: 0,
  received: [],
  message: "Step either side, in any order. An item takes three steps on each.",
};

export const CONSUMER_STEPS = ["check", "read", "free"] as const;

/** Publishing first is the fault that a missing release store would allow. */
export function producerSteps(publishesFirst: boolean): readonly ("check" | "write" | "publish")[] {
  return publishesFirst ? ["check", "publish", "write"] : ["check", "write", "publish"];
}

/** The ring after the producer's next step. */
export function produce(ring: Ring, publishesFirst: boolean): Ring {
  const { slots, written, read } = ring;
  const steps = producerSteps(publishesFirst);
  const step = steps[ring.producerStep];
  const stepped = { ...ring, producerStep: (ring.producerStep + 1) % steps.length };
  if (step === "check") {
    if (written - read === SLOTS) {
      return { ...ring, message: `written − read is ${SLOTS}, so the ring is full. The producer has to wait.` };
    }
    return { ...stepped, message: `written − read is ${written - read}, so the producer has room.` };
  }
  if (step === "publish") {
    const message = `written becomes ${written + 1}. The consumer may now take that slot.`;
    return { ...stepped, written: written + 1, message };
  }
  // If the item has been published already, `written` counts it.
  const item = publishesFirst ? written : written + 1;
  const slot = (item - 1) % SLOTS;
  return { ...stepped, slots: slots.with(slot, item), message: `The producer writes item ${item} in slot ${slot}.` };
}

function describeRead(slot: number, expected: number, found: number | undefined): string {
  if (found === expected) return `The consumer reads item ${found} from slot ${slot}.`;
  const instead = found === undefined ? "rubbish" : `item ${found} again`;
  return `Wrong! The consumer reads slot ${slot} before item ${expected} is in it, and gets ${instead}.`;
}

/** The ring after the consumer's next step. */
export function consume(ring: Ring): Ring {
  const { slots, written, read, received } = ring;
  const step = CONSUMER_STEPS[ring.consumerStep];
  const stepped = { ...ring, consumerStep: (ring.consumerStep + 1) % CONSUMER_STEPS.length };
  if (step === "check") {
    if (written === read) {
      return { ...ring, message: "written equals read, so the ring is empty. The consumer has to wait." };
    }
    return { ...stepped, message: "The consumer sees that written is ahead of read, so there is an item." };
  }
  if (step === "free") {
    const message = `read becomes ${read + 1}. The producer may now use that slot again.`;
    return { ...stepped, read: read + 1, message };
  }
  const slot = read % SLOTS;
  const item = slots[slot];
  return { ...stepped, received: [...received, item], message: describeRead(slot, read + 1, item) };
}
