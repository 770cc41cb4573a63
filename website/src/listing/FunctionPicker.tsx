import type { ReactNode } from "react";
import { resolve, rootsOf } from "./functionChoices";
import type { Source } from "./useListings";
import type { Choice } from "../snippet/listingView";

interface Props {
  label: string;
  sources: Source[];
  choice: Choice | undefined;
  /** Whether "nothing" is one of the choices. */
  optional: boolean;
  onChoose: (choice: Choice | null) => void;
}

export function FunctionPicker({ label, sources, choice, optional, onChoose }: Props): ReactNode {
  const name = choice?.name === undefined ? undefined : resolve(choice, sources)?.chosen[0]?.name;
  const valueOf = (source: string | undefined, chosen: string | undefined): string =>
    JSON.stringify(source ? { source, name: chosen } : null);
  const option = ({ id, title }: Source, each: string | undefined): ReactNode => (
    <option key={each ?? ""} value={valueOf(id, each)}>
      {sources.length > 1 && title !== "Now" && `${title}: `}
      {each ?? "All functions"}
    </option>
  );
  return (
    <select
      className="control"
      aria-label={label}
      value={valueOf(choice?.source, name)}
      onChange={(event) => onChoose(JSON.parse(event.target.value) as Choice | null)}
    >
      {optional && <option value="null">nothing</option>}
      {sources.map(
        (source) =>
          source.listing && (
            <optgroup key={source.id} label={source.title}>
              {option(source, undefined)}
              {rootsOf([...source.listing.functions, ...(source.listing.libraryFunctions ?? [])]).map((each) =>
                option(source, each.name),
              )}
            </optgroup>
          ),
      )}
    </select>
  );
}
