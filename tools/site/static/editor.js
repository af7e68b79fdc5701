// Replaces a plain text box with CodeMirror. exercises.js imports this file only when the learner enters the box.
import * as CodeMirror from "./codemirror.js";

const { EditorView, keymap } = CodeMirror;
const UNTIL_THE_NEXT_KEY = 3_600_000; // milliseconds. CodeMirror's own two seconds are too few for some people

function letTabLeave(view) {
  view.setTabFocusMode(UNTIL_THE_NEXT_KEY);
  return true;
}

// The box stays in the form, hidden, and always holds the code. Undo goes back as far as `firstCode`.
// Returns a function that replaces the code.
export function replaceWithEditor(box, firstCode) {
  const hadFocus = document.activeElement === box;
  const view = new EditorView({
    doc: firstCode,
    extensions: [
      CodeMirror.pythonLanguage,
      CodeMirror.syntaxHighlighting(CodeMirror.classHighlighter),
      CodeMirror.indentUnit.of("    "),
      CodeMirror.indentOnInput(),
      CodeMirror.bracketMatching(),
      CodeMirror.history(),
      keymap.of([
        { key: "Escape", run: letTabLeave },
        { key: "Shift-Enter", run: () => (box.form.requestSubmit(), true) },
        CodeMirror.indentWithTab,
        ...CodeMirror.defaultKeymap,
        ...CodeMirror.historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": box.ariaLabel, "aria-describedby": box.form.querySelector(".keys").id }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged || box.value === state.doc.toString()) return;
        box.value = state.doc.toString();
        box.dispatchEvent(new Event("input"));
      }),
    ],
  });
  const setCode = (code) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code } });
  if (box.value !== firstCode) setCode(box.value); // typed while this file was loading
  view.dispatch({ selection: { anchor: box.selectionStart, head: box.selectionEnd } });
  box.after(view.dom);
  if (hadFocus) view.focus(); // before the box is hidden, so that a phone's keyboard stays open
  box.hidden = true;
  return setCode;
}
