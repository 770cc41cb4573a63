import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { java } from "@codemirror/lang-java";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { isData, type LanguageId } from "@runner/protocol/languages";
import type { Diagnostic } from "@runner/protocol/results";
import type { EditionData, EditionFile } from "../snippet/experimentData";
import type { LinkedLineStore } from "./linkedLine";
import { pointing } from "./linkedLineExtension";
import { comparedFunctionRanges } from "./comparedFunctions";

const SUPPORT: Record<LanguageId, () => Extension> = {
  cpp: () => [cpp(), indentUnit.of("  ")],
  java: () => [java(), indentUnit.of("    ")],
};

/** Marks a change that the page made, such as Reset, and that is not to be reported back as an edit. */
const fromPage = Annotation.define<boolean>();

function roleStripes(names: string[]): Extension {
  return EditorView.decorations.of(({ state }) => {
    const stripes = comparedFunctionRanges(syntaxTree(state), state.doc.toString(), names).flatMap(
      ({ from, to, className }) => {
        const first = state.doc.lineAt(from).number;
        const last = state.doc.lineAt(to).number;
        const stripe = Decoration.line({ class: className });
        return Array.from({ length: last - first + 1 }, (_, index) => stripe.range(state.doc.line(first + index).from));
      },
    );
    return Decoration.set(stripes, true);
  });
}

export class CodeEditor {
  private readonly view: EditorView;

  constructor(
    parent: HTMLElement,
    private readonly file: EditionFile,
    { language, diff }: Pick<EditionData, "language" | "diff">,
    linkedLine: LinkedLineStore,
    onEdit: (content: string) => void,
  ) {
    this.view = new EditorView({
      parent,
      doc: file.content,
      extensions: [
        lintGutter(),
        lineNumbers(),
        history(),
        indentOnInput(),
        bracketMatching(),
        closeBrackets(),
        highlightActiveLine(),
        highlightSpecialChars(),
        // Tab is left to move the focus on. Ctrl+] indents.
        keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        isData(file.name) ? [] : SUPPORT[language](),
        syntaxHighlighting(classHighlighter),
        roleStripes(diff),
        pointing(file.name, linkedLine),
        EditorState.readOnly.of(!file.editable),
        EditorView.contentAttributes.of({ "aria-label": `Code of ${file.name}`, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromPage))) onEdit(state.doc.toString());
        }),
      ],
    });
  }

  /** Goes on from the still code that it replaces, scrolled and focused as that was. */
  takeOver(still: HTMLElement): void {
    const { scrollTop, scrollLeft } = still;
    if (still === document.activeElement) this.view.focus();
    this.view.requestMeasure({
      read: () => undefined,
      write: (_, view) => view.scrollDOM.scrollTo(scrollLeft, scrollTop),
    });
  }

  /** Replaces the text, as a step that Ctrl+Z takes back. */
  show(content: string): void {
    const { doc } = this.view.state;
    if (content === doc.toString()) return;
    const annotations = [fromPage.of(true), isolateHistory.of("full")];
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert: content }, annotations });
  }

  /** Marks that are about some other text than the one on screen would be on the wrong lines, so they are dropped. */
  mark(diagnostics: Diagnostic[], about: string | undefined): void {
    const { state } = this.view;
    const diagnosed = (about === state.doc.toString() ? diagnostics : [])
      .filter(({ file }) => file === this.file.name)
      .map(({ severity, message, ...jumpTarget }) => {
        const from = this.offsetOf(jumpTarget);
        const to = severity === "note" ? from : (state.wordAt(from)?.to ?? from);
        return { from, to, message, severity: severity === "note" ? ("info" as const) : severity };
      });
    this.view.dispatch(setDiagnostics(state, diagnosed));
  }

  jumpTo(jumpTarget: Pick<Diagnostic, "line" | "column">): void {
    const anchor = this.offsetOf(jumpTarget);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }

  private offsetOf({ line, column }: Pick<Diagnostic, "line" | "column">): number {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    return Math.min(from + Math.max(column, 1) - 1, to);
  }
}
