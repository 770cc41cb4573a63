// Writes a number with its noun: "1 student", "2 students".

export const countOf = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
