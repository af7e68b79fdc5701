// Starts a page's labs, cards and exercises, as the learner left them.
import { startGuess, startQuiz } from "./cards.js";
import { startExercise } from "./exercises.js";
import { markFoundWords, prepareSearch } from "./found.js";
import { playRecording } from "./player.js";
import { keep, recall } from "./progress.js";

function startLab(lab) {
  const name = lab.parentNode.dataset.item; // only a goal has one
  if (!name) return playRecording(lab);
  const onFrame = (settings) => keep(name, { settings, done: Boolean(lab.querySelector(".edumetrics-goal [role=alert]")) });
  playRecording(lab, { settings: recall(name).settings, onFrame });
}

function startCard(card) {
  const name = card.dataset.item;
  const start = card.matches(".edumetrics-guess") ? startGuess : startQuiz;
  const unfoldChapter = () => card.parentNode.classList.remove("folding");
  start(card, recall(name), (answer) => {
    keep(name, answer);
    unfoldChapter();
  });
  if (recall(name).done) unfoldChapter();
}

function startEssay(box) {
  box.value = recall(box.dataset.item).typed ?? "";
  box.addEventListener("input", () => keep(box.dataset.item, { typed: box.value }));
}

// A link into a folded part of the page unfolds it, and leaves the guess unanswered.
function show(element) {
  if (!element) return;
  if (!element.checkVisibility()) for (const guess of document.querySelectorAll(".folding")) guess.classList.remove("folding");
  element.scrollIntoView({ block: element.matches("mark") ? "center" : "start" });
}

const starters = { ".edumetrics-lab": startLab, ".edumetrics-guess, .edumetrics-quiz": startCard, ".exercise": startExercise, ".essay": startEssay };
for (const [cards, start] of Object.entries(starters)) document.querySelectorAll(cards).forEach((card) => start(card));

const linked = () => document.getElementById(decodeURIComponent(location.hash.slice(1)));
addEventListener("hashchange", () => show(linked()));
if (document.body.dataset.page === "search") addEventListener("DOMContentLoaded", prepareSearch);
else show(markFoundWords(linked()) ?? linked());
