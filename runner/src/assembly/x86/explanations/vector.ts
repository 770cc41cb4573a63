// Sentences for the SSE and AVX instructions. `index.ts` lists the placeholders.
import type { Sentences } from "../../sentences";

/** By mnemonic, without the `v` of AVX. */
export const VECTOR: Sentences = [
  [/^mov(ss|sd|d|q|w)$/, "Copies one value from $L into $0."],
  [/^(mov(dq[au]\d*|[au]p[sd])|lddqu)$/, "Copies the whole of $L into $0."],
  [/^movnt\w+$/, "Copies $1 into $0 without keeping that line in the cache."],
  [/^mov([hl]p[sd]|hlps|lhps)$/, "Copies one half of a vector from $L into $0."],
  [/^(p?broadcast\w+|mov(d|s[hl])dup)$/, "Repeats a value from $1 across the lanes of $0."],
  [/^p?movmsk\w+$/, "Gathers the top bit of each lane of $1 into the integer $0, so that ordinary code can test them."],
  [/^pmov[sz]x\w+$/, "Widens each of the low lanes of $1, into $0."],
  [
    /^pmovm2[bwdq]$/,
    "Turns each bit of the mask $1 into a whole lane of $0: all ones if it is set, and otherwise zero.",
  ],
  [/^pmov[bwdq]2m$/, "Gathers the top bit of each lane of $1 into the mask $0."],
  [/^pack\w+$/, "Narrows each lane of $A and of $B, into $0. A value that does not fit becomes the nearest that does."],
  [/^pmov(u?s)?[wdq][bwd]$/, "Narrows each lane of $L, into $0."],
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
  [/^pcmp[ei]str[im]$/, "Compares the strings in $0 and $1 in the way that $2 selects, into `ecx` or `xmm0`."],
  [/^(pcmp\w+|cmp\w*[sp][sd])$/, "Compares $A with $B, as $E, and marks in $0 where the test holds."],
  [/^u?comis[sd]$/, "Compares $0 with $1, as $E. It only sets the flags that a later instruction acts on."],
  [/^ptestm[bwdq]$/, "Marks in $0 each lane in which $1 and $2 have a set bit in common."],
  [/^ptestnm[bwdq]$/, "Marks in $0 each lane in which $1 and $2 have no set bit in common."],
  [/^(ptest|testp[sd])$/, "Checks whether $M and $L have any set bit in common."],
  [/^p?blendm\w+$/, "Fills each lane of $0 from $2 if the mask selects it, and otherwise from $1, without a branch."],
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
  [/^kmov[bwdq]$/, "Copies $1 into $0. A `k` register is an AVX-512 mask, which has one bit for each lane."],
  [/^k(or)?test[bwdq]$/, "Checks the bits of the AVX-512 masks $0 and $1. It only sets the flags."],
  [/^k(and|x?n?or|not|shift|unpck|add)\w+$/, "Works on $0, an AVX-512 mask that has one bit for each lane."],
];

const INTEGER_LANE_BITS: Record<string, number> = { b: 8, w: 16, d: 32, q: 64 };

/** What the lanes hold, from the end of a mnemonic without its `v`. One that starts with `p` works on integers. */
export function laneTypeOf(mnemonic: string): string {
  if (!mnemonic.startsWith("p")) {
    if (/[sp]s$/.test(mnemonic)) return "floats";
    if (/[sp]d$/.test(mnemonic)) return "doubles";
  }
  const bits = INTEGER_LANE_BITS[mnemonic.slice(-1)];
  return bits === undefined ? "integers" : `${bits}-bit integers`;
}
