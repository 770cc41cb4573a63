import { constants } from "node:os";
import { Failure } from "../protocol/failure";
import type { Exit } from "../sandbox/report";

const SIGNALS: Record<string, string> = {
  SIGSEGV:
    "It touched memory that is not its own: look for a null pointer, an index out of range or endless recursion.",
  SIGBUS: "It touched memory that does not exist.",
  SIGFPE: "It divided an integer by zero, or the division overflowed.",
  SIGILL: "It reached a trap for undefined behaviour, or an instruction that this CPU lacks: check any -march flag.",
  SIGTRAP: "It reached a trap, which compilers put where behaviour is undefined.",
  SIGABRT: "An assertion failed or it called abort: see its output.",
};

const LONGEST_QUOTED = 300;
const NETWORK = /connection refused|network is unreachable|UnknownHostException|name resolution/i;

/** A crash, with a word on the sandbox if the evidence is that the program tried to leave it. */
export function crashed(message: string, output: string, evidence = output): Failure {
  if (!NETWORK.test(evidence)) return new Failure("crashed", message, { output });
  const advice = "Snippets have no network, only a loopback of their own: start the listener in the snippet too.";
  return new Failure("crashed", `${message} ${advice}`, { output, cause: "no-network" });
}

export function describeExit(subject: string, exit: Exit | undefined, lastWords: string): string {
  const [, type, what] =
    /terminate called after throwing an instance of '(.*)'(?:\s+what\(\):\s+(.*))?/.exec(lastWords) ?? [];
  if (type) return `${subject} threw ${type}${what ? ` ("${what}")` : ""}, and nothing caught it.`;
  if (!exit)
    return `${subject} closed or wrote to the channel that carries its results. Leave other descriptors alone.`;
  if (exit.signal === 0) return `${subject} exited with status ${exit.code} before it was measured: see its output.`;
  const name = Object.entries(constants.signals).find(([, number]) => number === exit.signal)?.[0];
  return `${subject} crashed with ${name ?? `signal ${exit.signal}`}. ${SIGNALS[name ?? ""] ?? ""}`.trim();
}

/** The same for a program, which is meant to end by itself. */
export function describeEnd(subject: string, exit: Exit | undefined, lastWords: string): string {
  if (exit?.signal !== 0) return describeExit(subject, exit, lastWords);
  // The lines of a stack trace are indented.
  const reason = lastWords.match(/^\S.*/gm)?.at(-1);
  const said = reason && reason.length <= LONGEST_QUOTED ? `, after printing: ${reason}` : ": see its output.";
  return `${subject} exited with status ${exit.code}${said}`;
}
