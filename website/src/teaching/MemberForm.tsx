// The form that corrects how the gradebook lists a student.
import type { ClassMember } from "@runner/protocol/teaching";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Field } from "../forms/fields";
import { Form, type FormValues } from "../forms/Form";
import type { ClassViewProps } from "./classView";
import styles from "./Teaching.module.css";

interface Props extends Pick<ClassViewProps, "changeClass"> {
  member: ClassMember;
  onClose: () => void;
}

export function MemberForm({ member, changeClass, onClose }: Props): ReactNode {
  const save = async (values: FormValues): Promise<void> => {
    // Only what has changed is sent. The server may fill in the rest from the roster's row for a new email.
    const changed = Object.entries(values).filter(([field, value]) => value !== member[field as keyof ClassMember]);
    if (changed.length > 0) await changeClass("PATCH", `/members/${member.id}`, Object.fromEntries(changed));
    onClose();
  };
  return (
    <section className={clsx(styles.card, styles.correction)} aria-label={`Edit ${member.name}`}>
      <h3>How the gradebook lists {member.name}</h3>
      <p className="aside">They keep their work, and go on signing in as {member.accountEmail}.</p>
      <Form inline submitLabel="Save" onSubmit={save} onCancel={onClose}>
        <Field label="Name" name="name" defaultValue={member.name} autoComplete="off" autoFocus />
        <Field label="Email" name="email" defaultValue={member.email} inputMode="email" autoComplete="off" size={28} />
        <Field label="Student number" name="number" defaultValue={member.number} required={false} size={12} />
        <Field label="Login" name="login" defaultValue={member.login} required={false} size={12} />
        <Field label="Canvas ID" name="lmsId" defaultValue={member.lmsId} required={false} size={8} />
        <Field label="Section" name="section" defaultValue={member.section} required={false} size={8} />
      </Form>
    </section>
  );
}
