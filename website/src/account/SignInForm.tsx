// Chooses the form that the sign-in page shows, from the link that was opened and from who is signed in already.
import type { ReactNode } from "react";
import { Field, NewPasswordField } from "../forms/fields";
import { Form } from "../forms/Form";
import { PasswordForm } from "./PasswordForm";
import { SomeoneElsesInvitation } from "./SomeoneElsesInvitation";
import type { SignInState } from "./useSignIn";

export function SignInForm({ state }: { state: SignInState }): ReactNode {
  const { code, token, hasOffer, currentAccount } = state;
  const { info } = state.link;

  if (info?.purpose === "reset") {
    return (
      <Form submitLabel="Set the password" onSubmit={state.resetPassword}>
        <Field label="Email" name="email" value={info.email} autoComplete="username" readOnly />
        <NewPasswordField />
      </Form>
    );
  }
  if (currentAccount && token && info?.someoneElses) {
    return (
      <SomeoneElsesInvitation
        account={currentAccount}
        info={info}
        token={token}
        onRegister={() => state.setMode("register")}
      />
    );
  }
  if (currentAccount) {
    return (
      <Form submitLabel={hasOffer ? "Accept" : "Continue"} onSubmit={state.continueWithCurrentAccount}>
        <p>
          You are signed in as {currentAccount.name} ({currentAccount.email}).
          {hasOffer && " If that is not you, use another account."}
        </p>
      </Form>
    );
  }
  if (state.mode === "sign-in") return <PasswordForm onSignedIn={state.finishSignIn} />;
  // The key keeps this form's state, such as being busy, from passing to the form that replaces it.
  return (
    <Form key="register" submitLabel="Make my account" onSubmit={state.register}>
      {!info && <Field label="Class code" name="code" defaultValue={code ?? ""} autoComplete="off" />}
      <Field label="Name" name="name" defaultValue={info?.name} autoComplete="name" />
      <Field label="Email" name="email" defaultValue={info?.email} inputMode="email" autoComplete="username" />
      <NewPasswordField />
    </Form>
  );
}
