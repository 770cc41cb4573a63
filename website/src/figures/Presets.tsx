// A row of buttons that chooses one of a figure's ready-made settings.
import type { ReactNode } from "react";

interface Props<T> {
  label: string;
  presets: Record<string, T>;
  chosen: T;
  onChoose: (preset: T) => void;
}

export function Presets<T>({ label, presets, chosen, onChoose }: Props<T>): ReactNode {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {Object.entries(presets).map(([name, preset]) => (
        <button key={name} type="button" aria-pressed={preset === chosen} onClick={() => onChoose(preset)}>
          {name}
        </button>
      ))}
    </div>
  );
}
