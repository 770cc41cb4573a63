import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { LinkedLineStore } from "./linkedLine";

const light = StateEffect.define<number | undefined>();

const lit = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (diagnosed, { effects, docChanged, state: { doc } }) => {
    const effect = effects.findLast((each) => each.is(light));
    if (!effect) return docChanged ? Decoration.none : diagnosed;
    const line = effect.value;
    return line && line <= doc.lines
      ? Decoration.set(Decoration.line({ class: "lit" }).range(doc.line(line).from))
      : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Scrolls the editor alone, and never the page around it. */
function reveal(view: EditorView, line: number): void {
  const { top, bottom, height } = view.lineBlockAt(view.state.doc.line(Math.min(line, view.state.doc.lines)).from);
  const { scrollDOM } = view;
  scrollDOM.scrollTop = Math.min(
    top - height,
    Math.max(bottom + 2 * height - scrollDOM.clientHeight, scrollDOM.scrollTop),
  );
}

/** Tells the listing which line the cursor or the mouse is on, and lights the line that the listing points at. */
export function pointing(file: string, linkedLine: LinkedLineStore): Extension {
  const point = (view: EditorView, position: number, follow: boolean): void => {
    const line = view.state.doc.lineAt(position).number;
    if (follow || linkedLine.get()?.line !== line) linkedLine.set({ file, line, from: "code", follow });
  };
  const listening = ViewPlugin.define((view) => ({
    destroy: linkedLine.subscribe(() => {
      const now = linkedLine.get();
      const line = now?.file === file && now.from === "listing" ? now.line : undefined;
      view.dispatch({ effects: light.of(line) });
      if (line && now?.follow) reveal(view, line);
    }),
  }));
  return [
    lit,
    listening,
    EditorView.domEventHandlers({
      mousemove: ({ x, y }, view) => point(view, view.posAtCoords({ x, y }, false), false),
    }),
    EditorView.updateListener.of(({ view, selectionSet, docChanged }) => {
      if (selectionSet && !docChanged) point(view, view.state.selection.main.head, true);
    }),
  ];
}
