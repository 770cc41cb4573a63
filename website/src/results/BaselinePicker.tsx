// The menu that chooses which benchmark or build the others are compared with.
import type { ReactNode } from "react";
import type { BaselineState } from "./useBaseline";

export function BaselinePicker({ baseline: { options, current, choose } }: { baseline: BaselineState }): ReactNode {
  if (options.length === 0) return null;
  const chooseByIndex = (index: number): void => choose(options[index]?.value);
  return (
    <label>
      <span>Baseline</span>
      <select
        className="quiet"
        value={options.findIndex(({ value }) => value === current)}
        onChange={(event) => chooseByIndex(Number(event.target.value))}
      >
        {options.map(({ label }, index) => (
          <option key={index} value={index}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}
