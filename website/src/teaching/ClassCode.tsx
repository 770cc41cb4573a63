// Shows the code with which students join a class, and replaces it, closes it or opens it.
import type { ReactNode } from "react";
import { ActionButton } from "../forms/ActionButton";
import type { ClassViewProps } from "./classView";
import { CopyLink } from "./CopyLink";
import styles from "./Teaching.module.css";

export function ClassCode({ details: { code, joinable }, changeClass }: ClassViewProps): ReactNode {
  return (
    <>
      <div className="line">
        <output className={styles.code} aria-label="Class code" data-closed={!joinable}>
          {code}
        </output>
        <ActionButton
          confirm="Replace the code? The old one stops working. Nobody is removed."
          onClick={() => changeClass("POST", "/code")}
        >
          Replace it
        </ActionButton>
        <ActionButton onClick={() => changeClass("PATCH", "", { joinable: !joinable })}>
          {joinable ? "Close it" : "Open it"}
        </ActionButton>
        {joinable && <CopyLink label="Link with the class code" fragment={`code=${code}`} />}
      </div>
      <p className="aside">
        {joinable
          ? "Anyone who has the code can join, unless you have removed them."
          : "The code is closed. Only an invitation lets someone in."}
      </p>
    </>
  );
}
