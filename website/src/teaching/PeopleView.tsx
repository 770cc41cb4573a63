// The view in which an instructor lets people into a class, and manages those who are in it.
import type { ReactNode } from "react";
import { ClassCode } from "./ClassCode";
import type { ClassViewProps } from "./classView";
import { Invitations } from "./Invitations";
import { JoinRequests } from "./JoinRequests";
import { Members } from "./Members";
import { RemovedMembers } from "./RemovedMembers";
import { RosterImport } from "./RosterImport";

export function PeopleView(props: ClassViewProps): ReactNode {
  return (
    <>
      <JoinRequests {...props} />
      <h2>Class code</h2>
      <ClassCode {...props} />
      <h2>Roster</h2>
      <RosterImport classPath={props.classPath} onImported={props.reload} />
      <h2>Invitations</h2>
      <Invitations {...props} />
      <h2>Members</h2>
      <Members {...props} />
      <RemovedMembers {...props} />
    </>
  );
}
