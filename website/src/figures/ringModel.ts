export const SLOTS = 8;

export interface Ring {
  /** Items are numbered from 1. A slot keeps its last item after that has been read. */
  slots: (number | undefined)[];
  written: number;
  read: number;
  /** How far each side has got with its present item: 0 is about to check. */
  producer: number;
  consumer: number;
  received: (number | undefined)[];
  /** What has just happened. */
  said: string;
}

export const EMPTY: Ring = {
  slots: Array<undefined>(SLOTS).fill(undefined),
  written: 0,
  read: 0,
  producer: 0,
  consumer: 0,
  received: [],
  said: "Step either side, in any order. An item takes three steps on each.",
};

export const CONSUMER_STEPS = ["check", "read", "free"] as const;

/** The broken order is what a missing release would allow. */
export const producerSteps = (broken: boolean): readonly ("check" | "write" | "publish")[] =>
  broken ? ["check", "publish", "write"] : ["check", "write", "publish"];

export function produce(ring: Ring, broken: boolean): Ring {
  const { slots, written, read } = ring;
  const producer = (ring.producer + 1) % 3;
  const step = producerSteps(broken)[ring.producer];
  if (step === "check") {
    return written - read === SLOTS
      ? { ...ring, said: `written − read is ${SLOTS}, so the ring is full. The producer has to wait.` }
      : { ...ring, producer, said: `written − read is ${written - read}, so the producer has room.` };
  }
  if (step === "publish") {
    return {
      ...ring,
      producer,
      written: written + 1,
      said: `written becomes ${written + 1}. The consumer may now take that slot.`,
    };
  }
  const at = broken ? written - 1 : written;
  return {
    ...ring,
    producer,
    slots: slots.with(at % SLOTS, at + 1),
    said: `The producer writes item ${at + 1} in slot ${at % SLOTS}.`,
  };
}

export function consume(ring: Ring): Ring {
  const { slots, written, read, received } = ring;
  const consumer = (ring.consumer + 1) % 3;
  const step = CONSUMER_STEPS[ring.consumer];
  if (step === "check") {
    return written === read
      ? { ...ring, said: "written equals read, so the ring is empty. The consumer has to wait." }
      : { ...ring, consumer, said: "The consumer sees that written is ahead of read, so there is an item." };
  }
  if (step === "free") {
    return {
      ...ring,
      consumer,
      read: read + 1,
      said: `read becomes ${read + 1}. The producer may now use that slot again.`,
    };
  }
  const item = slots[read % SLOTS];
  const said =
    item === read + 1
      ? `The consumer reads item ${item} from slot ${read % SLOTS}.`
      : `Wrong! The consumer reads slot ${read % SLOTS} before item ${read + 1} is in it, and gets ${item === undefined ? "rubbish" : `item ${item} again`}.`;
  return { ...ring, consumer, received: [...received, item], said };
}
