// Format 2.

export const SYNCED_WORK = "";
