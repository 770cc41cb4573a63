import type { InstructionSetId } from "@runner/protocol/instructionSets";
import { explain } from "@runner/assembly/explaining";
import type { DisplayLine } from "@runner/assembly/displayLines";
import type { Note } from "@runner/protocol/experiments";
import type { ReactNode } from "react";
import styles from "./Listing.module.css";
import { notesOn } from "./columns";

interface Props {
  line: DisplayLine | undefined;
  instructionSet: InstructionSetId;
  notes: Note[];
  /** Given after a jump was followed. */
  onBack: (() => void) | undefined;
}

const HINT =
  "Point at an instruction, tap it or use the arrow keys to have it explained. Click a label, or press Enter, to follow a jump.";

export function Explanation({ line, instructionSet, notes, onBack }: Props): ReactNode {
  const sentence = line
    ? (explain(line, instructionSet) ?? "This is an instruction that Hotpath cannot explain yet.")
    : HINT;
  return (
    <div className={styles.explanation} data-without-script="hide">
      <p role="status" aria-label="Explanation">
        {line && <samp>{line.text}</samp>}
        {sentence.split("`").map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part))}
        {line &&
          notesOn(line, notes).map(({ says }) => (
            <span key={says} className={styles.note}>
              {" "}
              <strong>In this lesson:</strong> <span dangerouslySetInnerHTML={{ __html: says }} />
            </span>
          ))}
      </p>
      {onBack && (
        <button type="button" className="quiet" onClick={onBack}>
          Back
        </button>
      )}
    </div>
  );
}
