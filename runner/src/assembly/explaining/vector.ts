import type { Sentences } from "./scalar";

/** Without the `v` of AVX. `$A` and `$B` are the two inputs, and `$E` what the lanes hold. */
export const VECTOR: Sentences = [
  [/^mov(ss|sd|d|q|w)$/, "Copies one value from $L into $0."],
  [/^(mov(dq[au]\d*|[au]p[sd])|lddqu)$/, "Copies the whole of $L into $0."],
  [/^movnt\w+$/, "Copies $1 into $0 without keeping that line in the cache."],
  [/^mov([hl]p[sd]|hlps|lhps)$/, "Copies one half of a vector from $L into $0."],
  [/^(p?broadcast\w+|mov(d|s[hl])dup)$/, "Repeats a value from $1 across the lanes of $0."],
  [/^p?movmsk\w+$/, "Gathers the top bit of each lane of $1 into the integer $0, so that ordinary code can test them."],
  [/^pmov[sz]x\w+$/, "Widens each of the low lanes of $1, into $0."],
  [/^(pack\w+|pmov\w+)$/, "Narrows each lane of $L, into $0."],
  [/^adds[sd]$/, "Adds the $E in $A and $B, into $0."],
  [/^subs[sd]$/, "Subtracts $B from $A, as $E, into $0."],
  [/^muls[sd]$/, "Multiplies the $E in $A and $B, into $0."],
  [/^divs[sd]$/, "Divides $A by $B, as $E, into $0. It takes several times as long as a multiplication."],
  [/^sqrt[sp][sd]$/, "Takes the square root of $L, as $E, into $0."],
  [/^(rcp|rsqrt)\d*[sp][sd]$/, "Makes a quick estimate of a reciprocal from $L, into $0."],
  [/^(round|rndscale)[sp][sd]$/, "Rounds $M to a whole number, into $0."],
  [/^(addp[sd]|padd\w+)$/, "Adds $A and $B lane by lane, as $E, into $0."],
  [/^(subp[sd]|psub\w+)$/, "Subtracts $B from $A lane by lane, as $E, into $0."],
  [/^p?h(add|sub)\w+$/, "Combines neighbouring lanes within $A and $B, into $0."],
  [/^pmulu?dq$/, "Multiplies every other 32-bit lane of $A and $B, giving 64-bit products in $0."],
  [/^(mulp[sd]|pmul\w+)$/, "Multiplies $A and $B lane by lane, as $E, into $0."],
  [/^divp[sd]$/, "Divides $A by $B lane by lane, as $E, into $0."],
  [/^(pmadd\w+|pdp\w+|psadbw|dpp[sd])$/, "Combines $A and $B lane by lane, and sums neighbouring results into $0."],
  [/^fn?m(add|sub)\w+$/, "Multiplies two of $0, $1 and $2 and adds or subtracts the third, as $E, in one step."],
  [/^p?min\w+$/, "Takes the smaller of $A and $B, as $E, into $0, without a branch."],
  [/^p?max\w+$/, "Takes the larger of $A and $B, as $E, into $0, without a branch."],
  [/^(pabs|psign)[bwdq]$/, "Sets the sign of each lane of $0 from $L."],
  [/^pavg[bw]$/, "Averages $A and $B lane by lane, into $0."],
  [
    /^(pand[dq]?|andp[sd])$/,
    "Keeps the bits that are set in both $A and $B, in $0. With a mask, it zeroes the lanes that failed a test.",
  ],
  [/^(pandn[dq]?|andnp[sd])$/, "Keeps the bits of $B that are not set in $A, in $0."],
  [/^(por[dq]?|orp[sd])$/, "Keeps the bits that are set in either $A or $B, in $0."],
  [/^(pxor[dq]?|xorp[sd])$/, "Keeps the bits in which $A and $B differ, in $0."],
  [/^pternlog[dq]$/, "Combines the bits of $0, $1 and $2 by the truth table $3."],
  [/^ps[lr]ldq$/, "Shifts the whole of $A by $B bytes, into $0."],
  [/^psllv?[wdq]$/, "Shifts each lane of $A left by $B, into $0."],
  [/^psr[la]v?[wdq]$/, "Shifts each lane of $A right by $B, into $0."],
  [/^pro[lr]v?[dq]$/, "Rotates each lane of $A by $B, into $0."],
  [/^pcmpeq[bwdq]$/, "Marks in $0 each lane in which $A equals $B, as $E. The mask takes the place of a branch."],
  [
    /^pcmpgt[bwdq]$/,
    "Marks in $0 each lane in which $A is greater than $B, as $E. The mask takes the place of a branch.",
  ],
  [/^(pcmp\w+|cmp\w*[sp][sd])$/, "Compares $A with $B, as $E, and marks in $0 where the test holds."],
  [/^u?comis[sd]$/, "Compares $0 with $1, as $E. It only sets the flags that a later instruction acts on."],
  [/^(ptest\w*|testp[sd])$/, "Checks whether $M and $L have any set bit in common."],
  [/^p?blend\w+$/, "Fills each lane of $0 from one of two vectors, as a mask chooses, without a branch."],
  [/^(pshuf\w+|shuf\w+|perm\w*|p?align\w)$/, "Rearranges lanes into $0, in the order that its control operand gives."],
  [/^p?unpck\w+$/, "Interleaves the lanes of one half of $A with those of $B, into $0."],
  [/^(pextr\w|extract\w+)$/, "Copies part $2 of $1 into $0."],
  [/^(pinsr\w|insert\w+)$/, "Puts $M into part $L of $0."],
  [/^p?gather\w+$/, "Loads each lane of $0 from an address of its own."],
  [/^p?scatter\w+$/, "Stores each lane of $L at an address of its own."],
  [/^p?maskmov\w+$/, "Copies only the lanes that $1 selects, from $2 into $0."],
  [/^p?(compress|expand)\w+$/, "Moves the lanes of $1 that a mask selects together or apart, into $0."],
  [/^p(opcnt|lzcnt)[bwdq]$/, "Counts bits in each lane of $1, into $0."],
  [/^cvtu?(si|dq|qq)2\w+$/, "Converts $L from integer to floating point, into $0."],
  [/^cvtt?\w\w2u?(si|dq|qq)$/, "Converts $L from floating point to integer, into $0."],
  [/^cvt\w+$/, "Converts $L to another precision of floating point, into $0."],
  [
    /^zero(upper|all)$/,
    "Clears the upper halves of the vector registers, so that older SSE code does not run slowly after this.",
  ],
  [/^k(mov|and|x?n?or|not|shift|unpck|test|add)\w+$/, "Works on $0, an AVX-512 mask that has one bit for each lane."],
];

export function lanesOf(mnemonic: string): string {
  const floating = /[sp]([sd])$/.exec(mnemonic.startsWith("p") ? "" : mnemonic)?.[1];
  if (floating) return floating === "s" ? "floats" : "doubles";
  const size = "bwdq".indexOf(mnemonic.at(-1) ?? "");
  return size < 0 ? "integers" : `${8 << size}-bit integers`;
}
