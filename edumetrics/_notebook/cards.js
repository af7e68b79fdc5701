// Guesses and quizzes, in a notebook and on the website.
// `earlier` is the learner's last answer to the card, and `onAnswer` is called with each new one.
import { scrollAfterTap } from "./scrolling.js";

const contentOf = (template) => template.content.cloneNode(true);

export function startGuess(card, earlier, onAnswer) {
  const entry = card.querySelector("input");
  const result = card.querySelector("[role=status]");
  const outOf = Number(card.dataset.outOf);

  // `guess` is null if the learner asked to see the answer.
  function reveal(guess) {
    const answer = contentOf(card.querySelector(".edumetrics-answer"));
    const bar = answer.querySelector(".edumetrics-bar");
    bar.style.setProperty("--share", `${(100 * guess) / outOf}%`);
    bar.querySelector("b").textContent = guess?.toLocaleString("en");
    if (guess === null) bar.remove();
    result.replaceChildren(answer);
    card.querySelector("fieldset").hidden = true;
  }

  function answer(guess) {
    reveal(guess);
    onAnswer({ guess, done: true });
    result.focus();
  }

  function commit() {
    const typed = entry.value.normalize("NFKC").trim();
    const guess = Number(typed.replace(/[, ]/g, ""));
    if (/^\d{1,3}([, ]?\d{3})*$/.test(typed) && guess <= outOf) answer(guess);
    else result.replaceChildren(contentOf(card.querySelector(".edumetrics-refusal")));
  }

  entry.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && commit());
  card.querySelector("[value=commit]").addEventListener("click", commit);
  card.querySelector("[value=skip]").addEventListener("click", () => answer(null));
  if (earlier.done) reveal(earlier.guess);
}

export function startQuiz(card, earlier, onAnswer) {
  const buttons = card.querySelectorAll("button");
  const result = card.querySelector("[role=status]");

  function explain(chosen) {
    for (const button of buttons) button.ariaPressed = button === chosen;
    result.replaceChildren(contentOf(chosen.nextElementSibling));
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      explain(button);
      onAnswer({ letter: button.value, done: "right" in button.dataset });
      scrollAfterTap(result);
    });
    if (button.value === earlier.letter) explain(button);
  }
}
