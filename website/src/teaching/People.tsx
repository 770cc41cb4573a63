// The page on which an instructor lets people into a class.
import type { ReactNode } from "react";
import { ActionButton } from "../forms/ActionButton";
import { CopyLink } from "./CopyLink";
import { Claims, Invitations } from "./Invitations";
import { Members, Removed } from "./Members";
import { RosterImport } from "./RosterImport";
import type { Teaching } from "./teaching";
import styles from "./Teaching.module.css";

function ClassCode({ details: { code, joinable }, change }: Teaching): ReactNode {
  return (
    <>
      <div className="line">
        <output className={styles.code} aria-label="Class code" data-closed={!joinable}>
          {code}
        </output>
        <ActionButton
          confirm="Replace the code? The old one stops working. Nobody is removed."
          onClick={() => change("POST", "/code")}
        >
          Replace it
        </ActionButton>
        <ActionButton onClick={() => change("PATCH", "", { joinable: !joinable })}>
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

export function People(teaching: Teaching): ReactNode {
  return (
    <>
      <Claims {...teaching} />
      <h2>Class code</h2>
      <ClassCode {...teaching} />
      <h2>Roster</h2>
      <RosterImport {...teaching} />
      <h2>Invitations</h2>
      <Invitations {...teaching} />
      <h2>Members</h2>
      <Members {...teaching} />
      <Removed {...teaching} />
    </>
  );
}
