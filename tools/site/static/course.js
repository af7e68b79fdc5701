// Starts a page's labs, cards and exercises, as the learner left them.
import { startGuess, startQuiz } from "./cards.js";
import { startExercise } from "./exercises.js";
import { markFoundWords, prepareSearch } from "./found.js";
import { linkedLabName, offerLink, readLink } from "./links.js";
import { playRecording } from "./player.js";
import { keep, recall } from "./progress.js";

const linkFollowers = new Map(); // for each lab's name, the function that moves it to the settings in the address

function startLab(card) {
  const lab = card.querySelector(".edumetrics-lab");
  const goal = card.parentNode.dataset.item;
  let isOpening, openingSettings; // a link's settings must not replace those that the learner has stored

  function keepGoal(settings) {
    if (isOpening || JSON.stringify(settings) === openingSettings) return;
    openingSettings = null;
    keep(goal, { settings, done: Boolean(lab.querySelector(".edumetrics-goal [role=alert]")) });
  }

  function openAt(settings) {
    isOpening = true;
    if (settings) player.setSettings(settings);
    [isOpening, openingSettings] = [false, JSON.stringify(player.getSettings())];
  }

  const player = playRecording(lab, { onFrame: goal ? keepGoal : undefined });
  openAt(goal && recall(goal).settings);
  offerLink(card, player.getSettings);
  linkFollowers.set(card.dataset.lab, () => {
    const { settings, message } = readLink(card);
    card.querySelector(".link-problem").textContent = message;
    openAt(settings);
    return card;
  });
}

// Everything after an element with the class "folding" is hidden. An unanswered guess has it, and so do its sections.
function foldSections() {
  for (const section of document.querySelectorAll("section")) section.classList.toggle("folding", Boolean(section.querySelector(".card.folding")));
}

function startCard(card) {
  const name = card.dataset.item;
  const start = card.matches(".edumetrics-guess") ? startGuess : startQuiz;
  function unfoldChapter() {
    card.closest(".card").classList.remove("folding");
    foldSections();
  }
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
  if (!element.getClientRects().length) for (const block of document.querySelectorAll(".folding")) block.classList.remove("folding");
  element.scrollIntoView({ block: element.matches("mark") ? "center" : "start" });
}

const starters = { ".shared-lab": startLab, ".edumetrics-guess, .edumetrics-quiz": startCard, ".exercise": startExercise, ".essay": startEssay };
for (const [cards, start] of Object.entries(starters)) document.querySelectorAll(cards).forEach((card) => start(card));
foldSections();

// Follows the end of the page's address, and returns the element that it leads to.
function followLink() {
  for (const problem of document.querySelectorAll(".link-problem")) problem.textContent = "";
  const name = linkedLabName();
  if (name === null) return document.getElementById([...new URLSearchParams(location.hash.slice(1)).keys()][0]);
  if (linkFollowers.has(name)) return linkFollowers.get(name)();
  const problem = document.querySelector("main > .link-problem");
  problem.textContent = "The link names a lab that is not on this page. The labs here are at their usual settings.";
  return problem;
}

addEventListener("hashchange", () => show(followLink()));
if (document.body.dataset.page === "search") addEventListener("DOMContentLoaded", prepareSearch);
else {
  const linked = followLink();
  show(markFoundWords(linked) ?? linked);
}
