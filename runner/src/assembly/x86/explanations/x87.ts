// Sentences for the x87 unit, which keeps a stack of 80-bit numbers and which only `long double` still uses.
import type { Sentences } from "../../sentences";

const TOP = "the top of the x87 stack";
const ABOUT = "That is the old floating-point unit, which only `long double` still uses.";

const ACTIONS: Sentences = [
  [/^fild$/, "Converts the integer in $0 to floating point, and pushes it onto the x87 stack."],
  [/^fld$/, "Pushes $0 onto the x87 stack."],
  [/^fld(1|z|pi|l2[et]|lg2|ln2)$/, "Pushes a built-in constant, such as 0 or 1, onto the x87 stack."],
  [/^fist(t?p)?$/, `Stores ${TOP} in $0, as an integer.`],
  [/^fstp?$/, `Stores ${TOP} in $0.`],
  [/^fiadd$/, `Adds the integer in $0 to ${TOP}.`],
  [/^fisub$/, `Subtracts the integer in $0 from ${TOP}.`],
  [/^fisubr$/, `Replaces ${TOP} with the integer in $0 minus that number.`],
  [/^fimul$/, `Multiplies ${TOP} by the integer in $0.`],
  [/^fidiv$/, `Divides ${TOP} by the integer in $0.`],
  [/^fidivr$/, `Replaces ${TOP} with the integer in $0 divided by that number.`],
  [/^faddp?$/, "Adds two numbers on the x87 stack."],
  [/^fsubr?p?$/, "Subtracts one number from another on the x87 stack."],
  [/^fmulp?$/, "Multiplies two numbers on the x87 stack."],
  [/^fdivr?p?$/, "Divides one number by another on the x87 stack."],
  [/^f([ui]?com(i?p?|pi|pp)|tst|xam)$/, `Tests ${TOP}, for a later instruction to act on.`],
  [/^fxch$/, `Swaps ${TOP} with a number below it.`],
  [/^fcmov\w+$/, `Replaces ${TOP} with a number below it, if the last comparison came out a certain way.`],
  [/^f(chs|abs)$/, `Changes or clears the sign of ${TOP}.`],
  [/^fsqrt$/, `Takes the square root of ${TOP}.`],
  [
    /^f(rndint|prem1?|scale|xtract|sin|cos|sincos|pa?tan|yl2x(p1)?|2xm1)$/,
    `Applies a function of mathematics to ${TOP}.`,
  ],
  [/^f(n?st[cs]w|ldcw)$/, "Reads or sets the status or the rounding mode of the x87 stack."],
];

export const X87: Sentences = ACTIONS.map(([mnemonics, action]) => [mnemonics, `${action} ${ABOUT}`]);
