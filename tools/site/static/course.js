// Brings a page's cards to life, as the learner left them.
import { startExercise } from "./exercises.js";
import { markFoundWords, prepareSearch } from "./found.js";
import { playStored } from "./lab.js";
import { keep, recall } from "./progress.js";
import { twinFrame } from "./twins.js";

function startLab(lab) {
  const name = lab.parentNode.dataset.item;
  if (!name) return playStored(lab, { twinFrame });
  const onFrame = (settings) => keep(name, { settings, done: Boolean(lab.querySelector(".edumetrics-goal [role=alert]")) });
  playStored(lab, { twinFrame, settings: recall(name).settings, onFrame });
}

function startGuess(card) {
  const [name, entry, result] = [card.dataset.item, card.querySelector("input"), card.querySelector("[role=status]")];
  function reveal(guess) {
    result.innerHTML = card.dataset.answer;
    const bar = result.querySelector(".edumetrics-bar");
    if (guess === null) bar.remove();
    bar.style.setProperty("--share", `${(100 * guess) / entry.max}%`);
    bar.querySelector("b").textContent = guess?.toLocaleString("en");
    card.querySelector("fieldset").hidden = true;
    card.classList.remove("folding");
  }
  card.addEventListener("submit", (event) => {
    event.preventDefault();
    const guess = event.submitter.formNoValidate ? null : entry.valueAsNumber;
    keep(name, { guess, done: true });
    reveal(guess);
    result.focus();
  });
  if (recall(name).done) reveal(recall(name).guess);
}

function startQuiz(card) {
  const [name, buttons] = [card.dataset.item, card.querySelectorAll("button")];
  function show(chosen) {
    for (const button of buttons) button.ariaPressed = button === chosen;
    card.querySelector("[role=status]").innerHTML = chosen.dataset.answer;
  }
  for (const button of buttons) {
    button.addEventListener("click", () => {
      keep(name, { letter: button.value, done: "right" in button.dataset });
      show(button);
      card.lastChild.scrollIntoView({ block: "nearest" });
    });
    if (button.value === recall(name).letter) show(button);
  }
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

const starters = { ".edumetrics-lab": startLab, ".guess": startGuess, ".quiz": startQuiz, ".exercise": startExercise, ".essay": startEssay };
for (const [cards, start] of Object.entries(starters)) document.querySelectorAll(cards).forEach((card) => start(card));

const linked = () => document.getElementById(decodeURIComponent(location.hash.slice(1)));
addEventListener("hashchange", () => show(linked()));
if (document.body.dataset.page === "search") addEventListener("DOMContentLoaded", prepareSearch);
else show(markFoundWords(linked()) ?? linked());
