// An exercise's answer box and editor. Python starts, in a worker, only when some code is first run.
import { judge } from "./answers.js";
import { keep, recall } from "./progress.js";

const PATIENCE = 15; // seconds: a little more than the checker's own, which can name the line
const STARTING = { verdict: "Starting Python", text: "The first time, this downloads about 11 MB." };
const ENDLESS = { verdict: "Not yet", text: `Your code ran for ${PATIENCE} seconds, and was stopped. Check that every loop comes to an end.` };
const BROKEN = { verdict: "Not checked", text: "Python could not be loaded, or it stopped. Check your connection, and try again." };
let worker;

function run(job, onProgress) {
  if (!worker) onProgress(STARTING);
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((finish) => {
    const own = worker;
    let alarm;
    function abandon(feedback) {
      clearTimeout(alarm);
      own.terminate();
      if (worker === own) worker = null;
      finish(feedback);
    }
    worker.onerror = (event) => (event.preventDefault(), abandon(BROKEN));
    worker.onmessage = ({ data }) => {
      clearTimeout(alarm);
      if (data !== "running") return finish(data);
      onProgress({ verdict: "Running", text: "" });
      alarm = setTimeout(abandon, PATIENCE * 1000, ENDLESS);
    };
    worker.postMessage(job);
  });
}

// The text is never read as HTML, since it quotes the learner.
function tell(form, { verdict, text }) {
  const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const note = make("p");
  note.dataset.verdict = verdict;
  note.append(make("b", `${verdict}. `), ...text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? make("code", part) : part)));
  form.querySelector("[role=status]").replaceChildren(note);
}

const silence = (form) => form.querySelector("[role=status]").replaceChildren();

function startTyped(form, name) {
  const [box, rules, before] = [form.querySelector("input"), JSON.parse(form.dataset.rules), recall(name)];
  box.value = before.typed ?? "";
  if (before.checked) tell(form, judge(rules, box.value));
  box.addEventListener("input", () => (silence(form), keep(name, { typed: box.value, checked: false })));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const feedback = judge(rules, box.value);
    keep(name, { typed: box.value, checked: true, done: feedback.verdict === "Correct" });
    tell(form, feedback);
    form.lastElementChild.scrollIntoView({ block: "nearest" });
  });
}

// A phone has no Tab key, and elsewhere Tab must leave the editor, so a new line indents itself.
function indentOnEnter(editor) {
  editor.addEventListener("beforeinput", (event) => {
    if (event.inputType !== "insertLineBreak") return;
    event.preventDefault();
    const line = editor.value.slice(0, editor.selectionStart).split("\n").at(-1);
    const text = `\n${line.match(/^ */)[0]}${line.trimEnd().endsWith(":") ? "    " : ""}`;
    editor.setRangeText(text, editor.selectionStart, editor.selectionEnd, "end");
    editor.dispatchEvent(new Event("input"));
  });
}

function startCoded(form, name) {
  const [editor, printed, before] = [form.querySelector("textarea"), form.querySelector("pre"), recall(name)];
  const fit = () => (editor.rows = Math.max(4, editor.value.split("\n").length + 1));
  const changed = (code) => (silence(form), (printed.hidden = true), keep(name, { code, feedback: null }));
  editor.value = before.code ?? editor.value;
  if (before.code) form.closest("details")?.setAttribute("open", "");
  if (before.feedback) tell(form, before.feedback);
  fit();
  indentOnEnter(editor);
  editor.addEventListener("input", () => (fit(), changed(editor.value)));
  form.addEventListener("reset", (event) => (confirm("Throw away your code for this exercise?") ? changed(null) : event.preventDefault()));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (document.querySelector(".coded[aria-busy]")) return tell(form, { verdict: "Wait", text: "Python is still at work." });
    form.ariaBusy = editor.readOnly = true;
    const code = editor.value.replace(/[‘’]/g, "'").replace(/[“”]/g, '"'); // as a phone's keyboard curls them
    const { printed: output, ...feedback } = await run({ ...JSON.parse(form.dataset.job), code }, (progress) => tell(form, progress));
    [form.ariaBusy, editor.readOnly, printed.textContent, printed.hidden] = [null, false, output, !output];
    keep(name, { code: editor.value, feedback, done: feedback.verdict === "Correct" });
    tell(form, feedback);
  });
}

export function startExercise(card) {
  for (const form of card.querySelectorAll("form")) (form.matches(".typed") ? startTyped : startCoded)(form, card.dataset.item);
}
