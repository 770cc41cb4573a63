// Format 3.

export const GRADINGS = "";
