// Format 4.

export const MEMBERSHIP = "";
