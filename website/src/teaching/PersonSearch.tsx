// The search field above a list of people, if the list is long enough to need one.
import type { ReactNode } from "react";
import { Field } from "../forms/fields";

const MOST_WITHOUT_SEARCH = 10;

export interface Search {
  peopleCount: number;
  text: string;
  onChange: (text: string) => void;
}

export function PersonSearch({ peopleCount, text, onChange }: Search): ReactNode {
  if (peopleCount <= MOST_WITHOUT_SEARCH) return null;
  return (
    <Field
      label="Find someone"
      type="search"
      required={false}
      value={text}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
