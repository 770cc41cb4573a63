// The sanitizers that a build can be run under, and what each one looks for.
export const SANITIZER_IDS = ["address", "undefined", "thread"] as const;
export type SanitizerId = (typeof SANITIZER_IDS)[number];

export const SANITIZERS: Record<SanitizerId, { title: string; looksFor: string }> = {
  address: { title: "AddressSanitizer", looksFor: "memory that is used out of bounds, or after it was freed" },
  undefined: {
    title: "UndefinedBehaviorSanitizer",
    looksFor: "signed overflow, bad shifts, null pointers and the like",
  },
  thread: { title: "ThreadSanitizer", looksFor: "data races, and locks taken in an order that could deadlock" },
};
