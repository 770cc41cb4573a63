// What is stored of a learner's edits: the draft in the editor, and every earlier one that something replaced.
import { changeStored, isObject, namesStored, readStored } from "../storage/stored";

export interface Build {
  toolchain: string;
  flags: string;
}

/** Only what the learner has changed, so that the rest follows the lesson when that is updated. */
export interface Draft {
  files: Record<string, string>;
  toolchain?: string | undefined;
  flags?: string | undefined;
  others?: Build[] | undefined;
}

export interface EarlierEdit {
  /** What it is stored under. */
  name: string;
  /** When it was set aside. Version 0.1.0 kept one earlier edit, without a time. */
  at: number | undefined;
  draft: Draft;
}

export function isBuild(value: unknown): value is Build {
  return isObject(value) && typeof value.toolchain === "string" && typeof value.flags === "string";
}

export function isDraft(value: unknown): value is Draft {
  if (!isObject(value) || !isObject(value.files)) return false;
  const { files, toolchain = "", flags = "", others = [] } = value;
  const texts = [...Object.values(files), toolchain, flags];
  return texts.every((each) => typeof each === "string") && Array.isArray(others) && others.every(isBuild);
}

function essenceOf({ files, toolchain, flags, others }: Draft): string {
  const contents = Object.keys(files)
    .sort()
    .map((name) => [name, files[name]]);
  return JSON.stringify([contents, toolchain, flags, others?.map((build) => [build.toolchain, build.flags])]);
}

/** The latest first. Each is a stored value of its own, so two tabs or browsers never overwrite each other's. */
export function earlierEdits(key: string): EarlierEdit[] {
  const start = `reset:${key}`;
  const edits = namesStored(start).flatMap((name) => {
    const ending = /^(?::(\d+))?$/.exec(name.slice(start.length));
    const draft = ending && readStored(name, isDraft);
    return draft ? [{ name, at: ending[1] ? Number(ending[1]) : undefined, draft }] : [];
  });
  return edits.sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
}

/** Keeps a draft as the latest of the earlier edits. An identical one gives way to it. */
export function setAside(key: string, draft: Draft): void {
  const earlier = earlierEdits(key);
  // Another computer's clock may be ahead of this one's.
  const at = Math.max(Date.now(), (earlier[0]?.at ?? 0) + 1);
  changeStored(`reset:${key}:${at}`, draft);
  for (const { name, draft: other } of earlier) {
    if (essenceOf(other) === essenceOf(draft)) changeStored(name, undefined);
  }
}

/** Puts something else in the editor, or with undefined the original, and sets aside what was there. */
export function replaceDraft(key: string, next: Draft | undefined): void {
  const present = readStored(`draft:${key}`, isDraft);
  if (present && !(next && essenceOf(next) === essenceOf(present))) setAside(key, present);
  changeStored(`draft:${key}`, next);
}

/** Moves an earlier edit back into the editor. */
export function restoreEarlierEdit(key: string, name: string): void {
  const draft = readStored(name, isDraft);
  if (!draft) return;
  replaceDraft(key, draft);
  changeStored(name, undefined);
}

/** Removes the draft and all earlier edits. Ask first. */
export function discardEdits(key: string): void {
  changeStored(`draft:${key}`, undefined);
  for (const { name } of earlierEdits(key)) changeStored(name, undefined);
}
