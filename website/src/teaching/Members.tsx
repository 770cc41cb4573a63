// Lists a class's members, whom an instructor can remove, edit, or give a link to reset their password.
import { nameKey } from "@runner/protocol/names";
import type { ClassMember } from "@runner/protocol/teaching";
import { type ReactNode, useState } from "react";
import { api } from "../api/client";
import { refreshSession } from "../api/session";
import { ActionButton } from "../forms/ActionButton";
import { DataTable } from "../forms/DataTable";
import type { ClassViewProps } from "./classView";
import { CopyLink } from "./CopyLink";
import { MemberCell } from "./MemberCell";
import { MemberForm } from "./MemberForm";
import { Pager } from "./Pager";
import { PersonSearch } from "./PersonSearch";
import { usePeopleList } from "./usePeopleList";

/** The ids of the students who share a name or an email with another, and so may be one person with two accounts. */
function possibleDuplicates(members: ClassMember[]): Set<number> {
  const students = members.filter(({ role }) => role === "student");
  const firstIdByKey = new Map<string, number>();
  const duplicates = new Set<number>();
  for (const { id, name, email } of students) {
    for (const key of new Set([nameKey(name), email.toLowerCase()])) {
      const firstId = firstIdByKey.get(key);
      if (firstId === undefined) firstIdByKey.set(key, id);
      else duplicates.add(firstId).add(id);
    }
  }
  return duplicates;
}

export function Members({ details: { members }, classPath, changeClass }: ClassViewProps): ReactNode {
  const { shown, search, paging } = usePeopleList(members);
  const [resetLink, setResetLink] = useState<{ memberId: number; token: string }>();
  const [editingId, setEditingId] = useState<number>();
  const editing = members.find(({ id }) => id === editingId);
  const duplicates = possibleDuplicates(members);

  const remove = async (memberId: number): Promise<void> => {
    await changeClass("DELETE", `/members/${memberId}`);
    // An instructor may have removed themselves, and the session lists their classes.
    await refreshSession();
  };
  const makeResetLink = async (memberId: number): Promise<void> => {
    const { token } = await api<{ token: string }>("POST", `${classPath}/members/${memberId}/reset`);
    setResetLink({ memberId, token });
  };

  return (
    <>
      {editing && (
        <MemberForm
          key={editing.id}
          member={editing}
          changeClass={changeClass}
          onClose={() => setEditingId(undefined)}
        />
      )}
      <div className="line">
        <PersonSearch {...search} />
      </div>
      <DataTable label="Members" headings={["Name", "Role", ""]}>
        {shown.map((member) => {
          const { id, name, role } = member;
          return (
            <tr key={id}>
              <MemberCell member={member} mayBeDuplicate={duplicates.has(id)} />
              <td>{role}</td>
              <td>
                <ActionButton
                  className="quiet"
                  label={`Remove ${name}`}
                  confirm={`Remove ${name} from the class? They keep their account and their work.`}
                  onClick={() => remove(id)}
                >
                  Remove
                </ActionButton>
                {role === "student" && (
                  <>
                    <button
                      type="button"
                      className="quiet"
                      aria-label={`Edit ${name}`}
                      onClick={() => setEditingId(id)}
                    >
                      Edit
                    </button>
                    <ActionButton
                      className="quiet"
                      label={`Reset password of ${name}`}
                      onClick={() => makeResetLink(id)}
                    >
                      Reset password
                    </ActionButton>
                  </>
                )}
                {resetLink?.memberId === id && (
                  <div>
                    <CopyLink label="Reset link" fragment={`link=${resetLink.token}`} />
                    <small>Give them this link. It works once, within two days.</small>
                  </div>
                )}
              </td>
            </tr>
          );
        })}
      </DataTable>
      <Pager {...paging} />
    </>
  );
}
