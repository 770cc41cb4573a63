import { messageOf } from "@runner/protocol/failure";
import type { SourceFile } from "@runner/protocol/jobs";
import { type ReactNode, useRef, useState } from "react";
import { FilePicker } from "../forms/FilePicker";
import styles from "./Editor.module.css";
import { readText } from "./readText";

interface Props {
  files: SourceFile[];
  onEdit: (name: string, content: string) => void;
  /** Keeps what it replaces. */
  onReplace: (name: string, content: string) => void;
}

/** Lets a learner put files of their own in place of an experiment's data. */
export function DataFiles({ files, onEdit, onReplace }: Props): ReactNode {
  const [news, setNews] = useState({ text: "Your files are sent to the runner when you run.", bad: false });
  const loaded = useRef(new Map<string, string>());
  const load = async ({ name, content: before }: SourceFile, file: File): Promise<void> => {
    try {
      const content = await readText(file, name);
      // A file that is just as it was loaded is still on the learner's disk, and a copy of each would fill the browser.
      if (loaded.current.get(name) === before) onEdit(name, content);
      else onReplace(name, content);
      loaded.current.set(name, content);
      setNews({ text: `Loaded ${file.name} as ${name}. Reset brings ours back.`, bad: false });
    } catch (error) {
      setNews({ text: messageOf(error), bad: true });
    }
  };
  return (
    <div className={styles.data} data-without-script="hide">
      {files.map((data) => (
        <FilePicker key={data.name} onPick={([file]) => void load(data, file)}>
          Replace {data.name}…
        </FilePicker>
      ))}
      <span role="status" data-bad={news.bad || undefined}>
        {news.text}
      </span>
    </div>
  );
}
