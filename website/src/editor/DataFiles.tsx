import { messageOf } from "@runner/protocol/failure";
import { type ReactNode, useState } from "react";
import { FilePicker } from "../forms/FilePicker";
import styles from "./Editor.module.css";
import { readText } from "./readText";

interface Props {
  names: string[];
  onLoad: (name: string, content: string) => void;
}

/** Lets a learner put files of their own in place of an experiment's data. */
export function DataFiles({ names, onLoad }: Props): ReactNode {
  const [news, setNews] = useState({ text: "Your files are sent to the runner when you run.", bad: false });
  const load = async (name: string, file: File): Promise<void> => {
    try {
      onLoad(name, await readText(file, name));
      setNews({ text: `Loaded ${file.name} as ${name}. Reset brings ours back.`, bad: false });
    } catch (error) {
      setNews({ text: messageOf(error), bad: true });
    }
  };
  return (
    <div className={styles.data} data-without-script="hide">
      {names.map((name) => (
        <FilePicker key={name} onPick={([file]) => void load(name, file)}>
          Replace {name}…
        </FilePicker>
      ))}
      <span role="status" data-bad={news.bad || undefined}>
        {news.text}
      </span>
    </div>
  );
}
