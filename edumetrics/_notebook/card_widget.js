// A guess or a quiz as a widget.
import { startGuess, startQuiz } from "./cards.js";

function render({ model, el }) {
  el.innerHTML = model.get("html");
  const card = el.firstElementChild;
  const start = card.matches(".edumetrics-guess") ? startGuess : startQuiz;
  start(card, model.get("answer"), (answer) => {
    model.set("answer", answer);
    model.save_changes();
  });
}

export default { render };
