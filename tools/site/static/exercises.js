// An exercise's answer box and editor.
import { judge } from "./answers.js";
import { scrollAfterTap } from "./cards.js";
import { keep, recall } from "./progress.js";
import { runPython } from "./python.js";

// The text is never read as HTML, since it quotes the learner.
function tell(form, { verdict, text }) {
  const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const note = make("p");
  note.dataset.verdict = verdict;
  note.append(make("b", `${verdict}. `), ...text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? make("code", part) : part)));
  form.querySelector("[role=status]").replaceChildren(note);
}

const silence = (form) => form.querySelector("[role=status]").replaceChildren();

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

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
    scrollAfterTap(form.lastElementChild);
  });
}

// The editor is large, so it is fetched when the learner first enters the plain box. If that fails, the box still works.
function loadEditorOnFocus(box) {
  async function load() {
    const firstCode = box.value;
    const [editor] = await Promise.all([import("./editor.js").catch(() => null), new Promise(requestAnimationFrame)]); // the cursor is placed by then
    const setCode = editor?.replaceWithEditor(box, firstCode);
    box.form.addEventListener("reset", (event) => event.defaultPrevented || setCode?.(box.defaultValue));
  }
  box.addEventListener("focus", load, { once: true });
}

function startCoded(form, name) {
  const [box, printed, button] = ["textarea", "pre", ".run"].map((part) => form.querySelector(part));
  const [before, buttonText] = [recall(name), button.textContent];
  const fit = () => (box.rows = Math.max(4, box.value.split("\n").length + 1));
  let run; // the AbortController of the run in progress

  function setRun(controller) {
    run = controller;
    form.ariaBusy = button.ariaDisabled = run ? true : null;
    button.textContent = run ? "Working…" : buttonText;
  }

  // Feedback belongs to the code that was run, so any change drops the feedback and the run.
  function changed(code) {
    silence(form);
    run?.abort();
    setRun(null);
    printed.hidden = true;
    keep(name, { code: code === box.defaultValue ? null : code, feedback: null });
  }

  async function runAndCheck() {
    setRun(new AbortController());
    const [{ signal }, code] = [run, box.value];
    const straightened = code.replace(/[‘’]/g, "'").replace(/[“”]/g, '"'); // a phone's keyboard curls quotation marks
    printed.hidden = true;
    const finished = runPython({ ...JSON.parse(form.dataset.job), code: straightened }, signal, (progress) => tell(form, progress));
    scrollAfterTap(form.lastElementChild);
    const result = await finished;
    if (signal.aborted) return;
    const { printed: output, ...feedback } = result;
    setRun(null);
    [printed.textContent, printed.hidden] = [output, !output];
    keep(name, { code, feedback, done: feedback.verdict === "Correct" });
    tell(form, feedback);
    if (isOnScreen(button)) scrollAfterTap(form.lastElementChild);
  }

  box.value = before.code ?? box.value;
  if (before.code) form.closest("details")?.setAttribute("open", "");
  const isStarterMarkedCorrect = box.value === box.defaultValue && before.feedback?.verdict === "Correct"; // an earlier release could store this
  if (before.feedback && !isStarterMarkedCorrect) tell(form, before.feedback);
  fit();
  loadEditorOnFocus(box);
  box.addEventListener("input", () => (fit(), changed(box.value)));
  form.addEventListener("reset", (event) => (confirm("Throw away your code for this exercise?") ? changed(null) : event.preventDefault()));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!run) runAndCheck();
  });
}

export function startExercise(card) {
  for (const form of card.querySelectorAll("form")) (form.matches(".typed") ? startTyped : startCoded)(form, card.dataset.item);
}
