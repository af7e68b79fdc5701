// Brings a page's cards to life.
import { playStored } from "./lab.js";
import { twinFrame } from "./twins.js";

function startGuess(card) {
  card.addEventListener("submit", (event) => {
    event.preventDefault();
    const [entry, result] = [card.querySelector("input"), card.querySelector("[role=status]")];
    result.innerHTML = card.dataset.answer;
    const bar = result.querySelector(".edumetrics-bar");
    if (event.submitter.formNoValidate) bar.remove();
    bar.style.setProperty("--share", `${(100 * entry.valueAsNumber) / entry.max}%`);
    bar.querySelector("b").textContent = entry.valueAsNumber.toLocaleString("en");
    result.focus();
    card.querySelector("fieldset").disabled = true;
  });
}

function startQuiz(card) {
  const buttons = card.querySelectorAll("button");
  for (const chosen of buttons) {
    chosen.addEventListener("click", () => {
      for (const button of buttons) button.ariaPressed = button === chosen;
      card.querySelector("[role=status]").innerHTML = chosen.dataset.answer;
    });
  }
}

document.querySelectorAll(".edumetrics-lab").forEach((lab) => playStored(lab, { twinFrame }));
document.querySelectorAll(".edumetrics-guess").forEach(startGuess);
document.querySelectorAll(".edumetrics-quiz").forEach(startQuiz);
