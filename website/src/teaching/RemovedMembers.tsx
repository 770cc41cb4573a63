// Lists the people who have been removed from a class, whom an instructor can let back in.
import type { ReactNode } from "react";
import { ActionButton } from "../forms/ActionButton";
import { DataTable } from "../forms/DataTable";
import type { ClassViewProps } from "./classView";
import { MemberCell } from "./MemberCell";
import { Pager } from "./Pager";
import { usePeopleList } from "./usePeopleList";

export function RemovedMembers({ details: { removed }, changeClass }: ClassViewProps): ReactNode {
  const { shown, paging } = usePeopleList(removed);
  if (removed.length === 0) return null;
  return (
    <>
      <h2>Removed</h2>
      <p className="aside">
        Neither the class code nor a roster lets these people in again. A new account with another email cannot be
        recognised, so replace the code if you expect one.
      </p>
      <DataTable label="Removed" headings={["Name", "Role", ""]}>
        {shown.map((member) => (
          <tr key={member.id}>
            <MemberCell member={member} />
            <td>{member.role}</td>
            <td>
              <ActionButton
                className="quiet"
                label={`Let back in: ${member.name}`}
                onClick={() => changeClass("DELETE", `/removals/${member.id}`)}
              >
                Let back in
              </ActionButton>
            </td>
          </tr>
        ))}
      </DataTable>
      <Pager {...paging} />
    </>
  );
}
