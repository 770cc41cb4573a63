// Lists a class's members and those who were removed, and corrects how the gradebook lists them.
import { nameKey } from "@runner/protocol/names";
import type { ClassMember } from "@runner/protocol/teaching";
import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { api } from "../api/client";
import { refreshSession } from "../api/session";
import { ActionButton } from "../forms/ActionButton";
import { DataTable } from "../forms/DataTable";
import { Field } from "../forms/fields";
import { Form } from "../forms/Form";
import { CopyLink } from "./CopyLink";
import type { Teaching } from "./teaching";
import styles from "./Teaching.module.css";
import { usePaged } from "./usePaged";

interface CorrectionProps extends Pick<Teaching, "change"> {
  member: ClassMember;
  onClose: () => void;
}

function CorrectionForm({ member, change, onClose }: CorrectionProps): ReactNode {
  const save = async (fields: Record<string, string>): Promise<void> => {
    // The fields that were left alone may be filled in from the roster's row for the new email.
    const changed = Object.entries(fields).filter(([field, value]) => value !== member[field as keyof ClassMember]);
    if (changed.length > 0) await change("PATCH", `/members/${member.id}`, Object.fromEntries(changed));
    onClose();
  };
  return (
    <section className={clsx(styles.card, styles.correction)} aria-label={`Edit ${member.name}`}>
      <h3>How the gradebook lists {member.name}</h3>
      <p className="aside">They keep their work, and go on signing in as {member.accountEmail}.</p>
      <Form inline submitLabel="Save" onSubmit={save}>
        <Field label="Name" name="name" defaultValue={member.name} autoComplete="off" autoFocus />
        <Field label="Email" name="email" defaultValue={member.email} inputMode="email" autoComplete="off" size={28} />
        <Field label="Student number" name="number" defaultValue={member.number} required={false} size={12} />
        <Field label="Login" name="login" defaultValue={member.login} required={false} size={12} />
        <Field label="Canvas ID" name="lmsId" defaultValue={member.lmsId} required={false} size={8} />
        <Field label="Section" name="section" defaultValue={member.section} required={false} size={8} />
        <button type="button" className="control" onClick={onClose}>
          Cancel
        </button>
      </Form>
    </section>
  );
}

/** The ids of the students who share a name or an email with another, and so may be one person with two accounts. */
function possibleDoubles(members: ClassMember[]): Set<number> {
  const students = members.filter(({ role }) => role === "student");
  const firstWith = new Map<string, number>();
  const doubles = new Set<number>();
  for (const { id, name, email } of students) {
    for (const key of new Set([nameKey(name), email.toLowerCase()])) {
      const first = firstWith.get(key);
      if (first === undefined) firstWith.set(key, id);
      else doubles.add(first).add(id);
    }
  }
  return doubles;
}

function Who({ member, doubled }: { member: ClassMember; doubled?: boolean }): ReactNode {
  const { name, email, accountEmail } = member;
  return (
    <th scope="row">
      {name} <small>{email}</small>
      {accountEmail.toLowerCase() !== email.toLowerCase() && <small>Signs in as {accountEmail}</small>}
      {doubled && <small>Another student has the same name or email.</small>}
    </th>
  );
}

export function Members({ details: { members }, path, change }: Teaching): ReactNode {
  const { shown, finder, pager } = usePaged(members);
  const [reset, setReset] = useState<{ id: number; token: string }>();
  const [editingId, edit] = useState<number>();
  const editing = members.find(({ id }) => id === editingId);
  const doubles = possibleDoubles(members);
  const offer = async (id: number): Promise<void> =>
    setReset({ id, ...(await api<{ token: string }>("POST", `${path}/members/${id}/reset`)) });
  return (
    <>
      {editing && <CorrectionForm key={editing.id} member={editing} change={change} onClose={() => edit(undefined)} />}
      <div className="line">{finder}</div>
      <DataTable label="Members" headings={["Name", "Role", ""]}>
        {shown.map((member) => {
          const { id, name, role } = member;
          return (
            <tr key={id}>
              <Who member={member} doubled={doubles.has(id)} />
              <td>{role}</td>
              <td>
                <ActionButton
                  className="quiet"
                  label={`Remove ${name}`}
                  confirm={`Remove ${name} from the class? They keep their account and their work.`}
                  onClick={() => change("DELETE", `/members/${id}`).then(refreshSession)}
                >
                  Remove
                </ActionButton>
                {role === "student" && (
                  <>
                    <button type="button" className="quiet" aria-label={`Edit ${name}`} onClick={() => edit(id)}>
                      Edit
                    </button>
                    <ActionButton className="quiet" label={`Reset password of ${name}`} onClick={() => offer(id)}>
                      Reset password
                    </ActionButton>
                  </>
                )}
                {reset?.id === id && (
                  <div>
                    <CopyLink label="Reset link" fragment={`link=${reset.token}`} />
                    <small>Give them this link. It works once, within two days.</small>
                  </div>
                )}
              </td>
            </tr>
          );
        })}
      </DataTable>
      {pager}
    </>
  );
}

export function Removed({ details: { removed }, change }: Teaching): ReactNode {
  const { shown, pager } = usePaged(removed);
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
            <Who member={member} />
            <td>{member.role}</td>
            <td>
              <ActionButton
                className="quiet"
                label={`Let back in: ${member.name}`}
                onClick={() => change("DELETE", `/removals/${member.id}`)}
              >
                Let back in
              </ActionButton>
            </td>
          </tr>
        ))}
      </DataTable>
      {pager}
    </>
  );
}
