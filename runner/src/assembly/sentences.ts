// The form in which each instruction set keeps its explanations.

/**
 * Explains one instruction, or returns undefined for one that it does not know. `namesOwnLabel` says that the
 * instruction's function has the label that the instruction names.
 */
export type Explainer = (text: string, namesOwnLabel: boolean) => string | undefined;

/** A sentence may have placeholders, such as `$0`, which its instruction set fills in. The first row to match counts. */
export type Sentences = [mnemonics: RegExp, sentence: string][];

export function findSentence(sentences: Sentences, mnemonic: string): string | undefined {
  return sentences.find(([mnemonics]) => mnemonics.test(mnemonic))?.[1];
}
