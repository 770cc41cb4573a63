// The snippets that the playground keeps: every one that has edits, and the latest of the others.
import { LANGUAGE_IDS, type LanguageId } from "@runner/protocol/languages";
import { discardEdits, earlierEdits, isDraft } from "../snippet/drafts";
import { areSnippets, isOpenedSnippet } from "../sharing/linkSchema";
import { type PlaygroundData, type Snippet, snippetOf } from "../snippet/snippet";
import { changeStored, namesStored, readStored } from "../storage/stored";
import { fingerprintOf, keyOf } from "./snippetExperiment";

const UNEDITED_KEPT = 20;
const SNIPPET = "playground:snippet:";
/** Version 0.1.0 kept one list, whose snippets' ids are their fingerprints. */
const LIST = "playground:recent";
const EDIT_NAME = /^(?:draft|reset):playground\/([\w-]+):(\w+)(?::\d+)?$/;

/** One copy of a snippet. Its edits and runs are stored under its id. */
export interface Copy {
  id: string;
  snippet: Snippet;
  /** Whether only its edits were found, and the snippet has been made up to hold them. */
  recovered?: boolean;
}

export interface KeptCopy extends Copy {
  /** 0 if that is not known. */
  openedAt: number;
  /** Whether it has a draft or an earlier edit. */
  edited: boolean;
}

const draftKeyOf = (id: string, language: LanguageId): string => `${keyOf(id)}:${language}`;

/** All that `keptCopies` reads. It is quick, and changes when a snippet comes, goes or is first edited. */
export function playgroundNames(): string[] {
  return ["playground:", "draft:playground/", "reset:playground/"].flatMap((start) => namesStored(start)).sort();
}

/** The language of each copy that has edits, by id. */
function editedIn(names: string[]): Map<string, LanguageId> {
  const matches = names.map((name) => EDIT_NAME.exec(name)).filter((match) => match !== null);
  const edited = new Map<string, LanguageId>();
  for (const [, id = "", named] of matches) {
    const language = LANGUAGE_IDS.find((each) => each === named);
    if (language) edited.set(id, language);
  }
  return edited;
}

function storedCopies(names: string[]): Map<string, Copy & { openedAt: number }> {
  const copies = new Map<string, Copy & { openedAt: number }>();
  for (const snippet of readStored(LIST, areSnippets) ?? []) {
    const id = fingerprintOf(snippet);
    copies.set(id, { id, snippet, openedAt: 0 });
  }
  for (const name of names.filter((each) => each.startsWith(SNIPPET))) {
    const stored = readStored(name, isOpenedSnippet);
    if (!stored) continue;
    const { openedAt, ...snippet } = stored;
    const id = name.slice(SNIPPET.length);
    copies.set(id, { id, snippet, openedAt });
  }
  return copies;
}

/** A copy for edits whose snippet is not stored. A draft has the whole text of each file that was changed. */
function recover(id: string, language: LanguageId, data: PlaygroundData): Copy | undefined {
  const offered = [...data.templates, ...data.lessons].find((each) => fingerprintOf(each) === id);
  if (offered) return { id, snippet: offered };
  const key = draftKeyOf(id, language);
  const drafts = [readStored(`draft:${key}`, isDraft), ...earlierEdits(key).map(({ draft }) => draft)];
  const names = [...new Set(drafts.flatMap((draft) => Object.keys(draft?.files ?? {})))];
  if (names.length === 0) return undefined;
  const files = names.map((name) => ({ name, content: "" }));
  return { id, snippet: snippetOf(`Your edits of ${names[0]}`, language, files, data.toolchains), recovered: true };
}

/** The one that was opened last comes first. */
export function keptCopies(names: string[], data: PlaygroundData): KeptCopy[] {
  const edited = editedIn(names);
  const copies = storedCopies(names);
  for (const [id, language] of edited) {
    const found = copies.has(id) ? undefined : recover(id, language, data);
    if (found) copies.set(id, { ...found, openedAt: 0 });
  }
  const kept = [...copies.values()].map((copy) => ({ ...copy, edited: edited.has(copy.id) }));
  return kept.sort((a, b) => b.openedAt - a.openedAt);
}

/** A copy that shows the snippet as it is. `passed` is a copy that would have done, had it not been edited. */
export function uneditedCopyOf(snippet: Snippet): { copy: Copy; passed: string | undefined } {
  const fingerprint = fingerprintOf(snippet);
  let id = fingerprint;
  let passed: string | undefined;
  for (let number = 2; readStored(`draft:${draftKeyOf(id, snippet.language)}`) !== undefined; number++) {
    passed = id;
    id = `${fingerprint}-${number}`;
  }
  return { copy: { id, snippet }, passed };
}

function forget(ids: string[]): void {
  for (const id of ids) changeStored(SNIPPET + id, undefined);
  const listed = readStored(LIST, areSnippets) ?? [];
  const left = listed.filter((snippet) => !ids.includes(fingerprintOf(snippet)));
  if (left.length < listed.length) changeStored(LIST, left.length > 0 ? left : undefined);
}

/** Makes it the latest, and lets go of the oldest that have no edits. */
export function keep({ id, snippet, recovered }: Copy): void {
  // Its real snippet may yet arrive from another browser.
  if (recovered) return;
  const names = playgroundNames();
  const edited = editedIn(names);
  const others = [...storedCopies(names).values()].filter((copy) => copy.id !== id);
  others.sort((a, b) => b.openedAt - a.openedAt);
  changeStored(SNIPPET + id, { ...snippet, openedAt: Math.max(Date.now(), (others[0]?.openedAt ?? 0) + 1) });
  const unedited = others.map((copy) => copy.id).filter((other) => !edited.has(other));
  forget(unedited.slice(UNEDITED_KEPT - 1));
}

/** Stores a copy that has been edited while it was not stored, as the first template is until then. */
export function keepIfEdited(copy: Copy, names: string[]): void {
  if (editedIn(names).has(copy.id) && !names.includes(SNIPPET + copy.id)) keep(copy);
}

/** Removes it with all of its edits. Ask first. */
export function discard({ id, snippet }: Copy): void {
  discardEdits(draftKeyOf(id, snippet.language));
  forget([id]);
}
