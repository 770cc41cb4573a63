// The playground's list of recent snippets. It keeps every one that has edits, and the latest of the others.
import { LANGUAGE_IDS, type LanguageId } from "@runner/protocol/languages";
import { isOpenedSnippet, isSnippetList } from "../sharing/linkSchema";
import { discardAllEdits, draftName, earlierEdits, readDraft } from "../snippet/drafts";
import { editionKey } from "../snippet/experimentData";
import { type PlaygroundData, type Snippet, snippetOf } from "../snippet/snippet";
import { changeStored, namesStored, readStored } from "../storage/stored";
import { fingerprintOf } from "./fingerprint";
import { experimentKey } from "./snippetExperiment";

const UNEDITED_KEPT = 20;
/** An entry's id follows this, in the name that it is stored under. */
const ENTRY_PREFIX = "playground:snippet:";
/** Version 0.1.0 kept one list, whose snippets' ids are their fingerprints. */
const LEGACY_LIST = "playground:recent";
/** The name of an entry's draft or earlier edit. Captures the entry's id and its language. */
const EDIT_NAME = /^(?:draft|reset):playground\/([\w-]+):(\w+)(?::\d+)?$/;

/** A snippet, with the id that its edits and runs are stored under. Opening an edited snippet again adds an entry. */
export interface Entry {
  id: string;
  snippet: Snippet;
  /** Whether only its edits were found, and the snippet has been made up to hold them. */
  recovered?: boolean;
}

interface StoredEntry extends Entry {
  /** 0 if that is not known. */
  openedAt: number;
}

export interface RecentEntry extends StoredEntry {
  /** Whether it has a draft or an earlier edit. */
  edited: boolean;
}

function draftKey(id: string, language: LanguageId): string {
  return editionKey(experimentKey(id), language);
}

function latestFirst(a: StoredEntry, b: StoredEntry): number {
  return b.openedAt - a.openedAt;
}

/** The names of all that the playground has stored. They change when an entry comes, goes or is first edited. */
export function playgroundNames(): string[] {
  const prefixes = ["playground:", "draft:playground/", "reset:playground/"];
  return prefixes.flatMap((prefix) => namesStored(prefix)).sort();
}

/** The language of each entry that has edits, by id. */
function editedEntries(names: string[]): Map<string, LanguageId> {
  const languagesById = new Map<string, LanguageId>();
  for (const name of names) {
    const [, id, languageName] = EDIT_NAME.exec(name) ?? [];
    const language = LANGUAGE_IDS.find((known) => known === languageName);
    if (id && language) languagesById.set(id, language);
  }
  return languagesById;
}

function storedEntries(names: string[]): Map<string, StoredEntry> {
  const entries = new Map<string, StoredEntry>();
  for (const snippet of readStored(LEGACY_LIST, isSnippetList) ?? []) {
    const id = fingerprintOf(snippet);
    entries.set(id, { id, snippet, openedAt: 0 });
  }
  for (const name of names) {
    if (!name.startsWith(ENTRY_PREFIX)) continue;
    const stored = readStored(name, isOpenedSnippet);
    if (!stored) continue;
    const { openedAt, ...snippet } = stored;
    const id = name.slice(ENTRY_PREFIX.length);
    entries.set(id, { id, snippet, openedAt });
  }
  return entries;
}

/** An entry for edits whose snippet is not stored. A draft has the whole text of each file that was changed. */
function recoverEntry(id: string, language: LanguageId, data: PlaygroundData): Entry | undefined {
  const builtIn = [...data.templates, ...data.lessons].find((snippet) => fingerprintOf(snippet) === id);
  if (builtIn) return { id, snippet: builtIn };

  const key = draftKey(id, language);
  const drafts = [readDraft(key), ...earlierEdits(key).map(({ draft }) => draft)];
  const fileNames = [...new Set(drafts.flatMap((draft) => Object.keys(draft?.files ?? {})))];
  if (fileNames.length === 0) return undefined;
  const files = fileNames.map((name) => ({ name, content: "" }));
  return { id, snippet: snippetOf(`Your edits of ${fileNames[0]}`, language, files, data.toolchains), recovered: true };
}

/** The entry that was opened last comes first. `names` are from `playgroundNames`. */
export function recentEntries(names: string[], data: PlaygroundData): RecentEntry[] {
  const edited = editedEntries(names);
  const entries = storedEntries(names);
  for (const [id, language] of edited) {
    if (entries.has(id)) continue;
    const recovered = recoverEntry(id, language, data);
    if (recovered) entries.set(id, { ...recovered, openedAt: 0 });
  }
  const recent = [...entries.values()].map((entry) => ({ ...entry, edited: edited.has(entry.id) }));
  return recent.sort(latestFirst);
}

/**
 * An entry that shows the snippet as it is. Its id is the first of FINGERPRINT, FINGERPRINT-2 and so on to have no
 * draft, and `editedDuplicateId` is the id before that one.
 */
export function uneditedEntryFor(snippet: Snippet): { entry: Entry; editedDuplicateId: string | undefined } {
  const hasDraft = (id: string): boolean => readStored(draftName(draftKey(id, snippet.language))) !== undefined;
  const fingerprint = fingerprintOf(snippet);
  let id = fingerprint;
  let editedDuplicateId: string | undefined;
  for (let suffix = 2; hasDraft(id); suffix++) {
    editedDuplicateId = id;
    id = `${fingerprint}-${suffix}`;
  }
  return { entry: { id, snippet }, editedDuplicateId };
}

function removeEntries(ids: string[]): void {
  for (const id of ids) changeStored(ENTRY_PREFIX + id, undefined);
  const legacy = readStored(LEGACY_LIST, isSnippetList) ?? [];
  const remaining = legacy.filter((snippet) => !ids.includes(fingerprintOf(snippet)));
  if (remaining.length < legacy.length) changeStored(LEGACY_LIST, remaining.length > 0 ? remaining : undefined);
}

/** Stores an entry as the latest, and removes the oldest of those that have no edits. */
export function saveEntry({ id, snippet, recovered }: Entry): void {
  // Its real snippet may yet arrive from another browser.
  if (recovered) return;
  const names = playgroundNames();
  const edited = editedEntries(names);
  const others = [...storedEntries(names).values()].filter((entry) => entry.id !== id).sort(latestFirst);
  // Another computer's clock may be ahead of this one's.
  const openedAt = Math.max(Date.now(), (others[0]?.openedAt ?? 0) + 1);
  changeStored(ENTRY_PREFIX + id, { ...snippet, openedAt });
  const uneditedIds = others.filter((entry) => !edited.has(entry.id)).map((entry) => entry.id);
  removeEntries(uneditedIds.slice(UNEDITED_KEPT - 1));
}

/** Stores an entry that has been edited while it was not stored, as the first template is until then. */
export function saveEntryIfEdited(entry: Entry): void {
  const names = playgroundNames();
  const isStored = names.includes(ENTRY_PREFIX + entry.id);
  if (!isStored && editedEntries(names).has(entry.id)) saveEntry(entry);
}

/** Removes an entry with all of its edits. Ask the learner first. */
export function discardEntry({ id, snippet }: Entry): void {
  discardAllEdits(draftKey(id, snippet.language));
  removeEntries([id]);
}
