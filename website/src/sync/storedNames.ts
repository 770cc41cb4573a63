// The names under which a student's work, and the record of what is unsent, are kept in the browser's storage.

/** The owner of what is stored while nobody is signed in. */
export const ANONYMOUS = "";

/** Followed by a question's key: the student's latest answer. */
export const ANSWER = "answer:";
/** Followed by a question's key: what the server said of that answer. */
export const MARKED = "marked:";
/** Followed by an answer's id: an answer that the server has not acknowledged. */
export const UNSENT_ANSWER = "unsent-answer:";
/** Followed by an item's name: a flag that the server has not acknowledged the item's latest value. */
export const UNSENT_ITEM = "unsent-item:";

/** An item is a value that follows a student from one browser to another. Answers are sent separately, to be marked. */
export const ITEM_PREFIXES = ["draft:", "reset:", "hints:", "feedback:", "rating:", "playground:"];

export const isItem = (name: string): boolean => ITEM_PREFIXES.some((prefix) => name.startsWith(prefix));
