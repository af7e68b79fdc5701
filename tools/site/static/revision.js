// The revision page: picks a kind of question, fetches its questions, and remembers the kinds that went wrong.
import { startDrill } from "./drill.js";
import { keep, recall } from "./progress.js";

const RETURNS_AFTER = 2; // other questions, as in edumetrics/practice/drills.py
const page = document.querySelector(".revision");
const titles = JSON.parse(page.dataset.titles);
const checkboxes = [...page.querySelectorAll("[type=checkbox]")];
const unasked = {}; // the questions that have been fetched, by kind
const toRepeat = new Set(Object.keys(titles).filter((kind) => recall(`drill-${kind}`).repeat));
let [queue, current, number, latestRequest] = [[], "", 0, 0];

const chapterOf = (kind) => kind.slice(0, 2);
const chosenChapters = () => checkboxes.filter((box) => box.checked).map((box) => box.value);

function shuffled(items) {
  const keyed = items.map((item) => ({ item, key: Math.random() }));
  return keyed.sort((one, other) => one.key - other.key).map(({ item }) => item);
}

// Every kind in the chosen chapters, starting with those that went wrong.
function newRound() {
  const chapters = chosenChapters();
  const kinds = shuffled(Object.keys(titles).filter((kind) => !chapters.length || chapters.includes(chapterOf(kind))));
  return [...kinds.filter((kind) => toRepeat.has(kind)), ...kinds.filter((kind) => !toRepeat.has(kind))];
}

async function fetchQuestions(kind) {
  const response = await fetch(`drills/${kind}.questions`);
  if (!response.ok) throw new Error(response.statusText);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).json();
}

async function askNext() {
  const request = ++latestRequest;
  if (queue.length <= RETURNS_AFTER) queue.push(...newRound().filter((kind) => !queue.includes(kind)));
  const [kind] = queue;
  try {
    if (!unasked[kind]?.length) unasked[kind] = shuffled(await fetchQuestions(kind));
  } catch {
    if (request === latestRequest) drill.warn("no_network");
    return;
  }
  if (request !== latestRequest) return; // the learner pressed again, or chose other chapters, meanwhile
  current = queue.shift();
  drill.show({ number: ++number, kind, question: unasked[kind].pop() });
}

function recordAttempt(correct) {
  keep(`drill-${current}`, { repeat: !correct, done: correct });
  if (correct) toRepeat.delete(current);
  else {
    toRepeat.add(current);
    queue = queue.filter((kind) => kind !== current);
    queue.splice(RETURNS_AFTER, 0, current);
  }
  listToRepeat();
}

function listToRepeat() {
  const text = (kind) => `Chapter ${chapterOf(kind)}: ${titles[kind]}`;
  const items = [...toRepeat].sort().map((kind) => Object.assign(document.createElement("li"), { textContent: text(kind) }));
  page.querySelector(".to-repeat ul").replaceChildren(...items);
  page.querySelector(".to-repeat").hidden = items.length === 0;
}

function useChosenChapters() {
  page.querySelector(".chosen").textContent = chosenChapters().join(", ") || "all";
  queue = [];
  askNext();
}

const drill = startDrill(page.querySelector(".edumetrics-drill"), { onAttempt: recordAttempt, onNext: askNext });
const linked = new URLSearchParams(location.search).getAll("chapter");
for (const box of checkboxes) {
  box.checked = (linked.length ? linked : (recall("revision").chapters ?? [])).includes(box.value);
  box.addEventListener("change", () => {
    keep("revision", { chapters: chosenChapters() });
    history.replaceState(null, "", location.pathname); // or a reload would return to the linked chapter
    useChosenChapters();
  });
}
listToRepeat();
useChosenChapters();
