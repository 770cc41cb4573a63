import type { SourceFile } from "@runner/protocol/jobs";
import { isObject, useStored } from "../storage/stored";
import type { EmbeddedEdition } from "./embed";

/** Everything that a result depends on. */
export interface Inputs {
  files: SourceFile[];
  toolchain: string;
  flags: string;
}

/** Only what the learner has changed, so that the rest follows the lesson when that is updated. */
interface Draft {
  files: Record<string, string>;
  toolchain?: string | undefined;
  flags?: string | undefined;
}

function isDraft(value: unknown): value is Draft {
  if (!isObject(value) || !isObject(value.files)) return false;
  return [...Object.values(value.files), value.toolchain ?? "", value.flags ?? ""].every(
    (each) => typeof each === "string",
  );
}

export function sameInputs(a: Inputs, b: Inputs): boolean {
  const essence = ({ files, toolchain, flags }: Inputs): string =>
    JSON.stringify([files.map(({ content }) => content), toolchain, flags.trim().split(/\s+/)]);
  return essence(a) === essence(b);
}

export interface Drafting {
  inputs: Inputs;
  edited: boolean;
  edit(file: string, content: string): void;
  choose(settings: Pick<Draft, "toolchain" | "flags">): void;
  reset(): void;
  /** Present after a reset, until it is undone. It swaps, so whatever was typed since is not lost either. */
  undoReset: (() => void) | undefined;
}

export function useDraft(key: string, edition: EmbeddedEdition): Drafting {
  const [stored, store] = useStored(`draft:${key}`, isDraft);
  const [setAside, storeAside] = useStored(`reset:${key}`, isDraft);
  const draft = stored ?? { files: {} };

  const save = ({ files, toolchain, flags }: Draft): void => {
    const original = (name: string): string | undefined => edition.files.find((file) => file.name === name)?.content;
    const changes: Draft = {
      files: Object.fromEntries(Object.entries(files).filter(([name, content]) => content !== original(name))),
      toolchain: toolchain === edition.toolchain ? undefined : toolchain,
      flags: flags === edition.flags ? undefined : flags,
    };
    const unchanged = Object.keys(changes.files).length === 0 && (changes.toolchain ?? changes.flags) === undefined;
    store(unchanged ? undefined : changes);
  };

  return {
    inputs: {
      files: edition.files.map(({ name, content }) => ({ name, content: draft.files[name] ?? content })),
      toolchain: edition.toolchains.find(({ id }) => id === draft.toolchain)?.id ?? edition.toolchain,
      flags: draft.flags ?? edition.flags,
    },
    edited: stored !== undefined,
    edit: (file, content) => save({ ...draft, files: { ...draft.files, [file]: content } }),
    choose: (settings) => save({ ...draft, ...settings }),
    reset: () => {
      // Resetting only a choice of compiler or flags must not cost the code that an earlier reset set aside.
      if (!setAside || Object.keys(draft.files).length > 0) storeAside(stored);
      store(undefined);
    },
    undoReset:
      setAside &&
      (() => {
        storeAside(stored);
        store(setAside);
      }),
  };
}
