// Shows a drill's questions and judges the answers, in a notebook and on the website.
import { judgeBox } from "./drill_answers.js";
import { scrollAfterTap } from "./scrolling.js";

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// The first row and the first column are headings.
function tableOf([head, ...body]) {
  const heading = (text, scope) => (text ? Object.assign(element("th", text), { scope }) : element("td"));
  const rows = body.map(([first, ...cells]) => element("tr", heading(first, "row"), ...cells.map((cell) => element("td", cell))));
  return element("table", element("tr", ...head.map((text) => heading(text, "col"))), ...rows);
}

function inputFor({ label, places }) {
  // A phone's keypad for numbers has no / or %, so only a whole number gets it.
  const inputMode = places ? "text" : "numeric";
  const input = Object.assign(element("input"), { inputMode, autocomplete: "off", spellcheck: false });
  input.setAttribute("aria-label", label);
  return input;
}

// `onAttempt` is told whether the first attempt at a question was right. `onNext` asks for another question.
export function startDrill(card, { onAttempt, onNext }) {
  const messages = JSON.parse(card.dataset.messages);
  const part = (name) => card.querySelector(`[data-part=${name}]`);
  let question, inputs, isAttempted, isNextWanted;

  function say(verdict, ...parts) {
    const note = card.querySelector(`template[data-verdict="${verdict}"]`).content.cloneNode(true);
    note.firstElementChild.append(...parts);
    part("feedback").replaceChildren(note);
    scrollAfterTap(part("feedback"));
  }

  function recordAttempt(correct) {
    if (!isAttempted) onAttempt(correct);
    isAttempted = true;
  }

  function check() {
    const results = question.boxes.map((box, index) => ({ ...box, ...judgeBox(box, inputs[index].value, messages) }));
    const unread = results.findIndex(({ verdict }) => verdict === "Not attempted");
    if (unread >= 0) {
      say("Not attempted", results[unread].text);
      return inputs[unread].focus();
    }
    results.forEach(({ verdict }, index) => inputs[index].setAttribute("aria-invalid", verdict !== "Correct"));
    const wrong = results.filter(({ verdict }) => verdict !== "Correct");
    recordAttempt(wrong.length === 0);
    if (wrong.length === 0) return say("Correct", messages.correct);
    say("Not yet", ...wrong.map(({ label, text }) => (inputs.length > 1 ? element("p", element("b", `${label}: `), text) : text)));
  }

  function buttonFor(option, index) {
    const button = element("button", element("b", String.fromCharCode(65 + index)), " ", element("span", option.text));
    button.setAttribute("aria-pressed", false);
    button.addEventListener("click", () => {
      for (const each of part("answer").children) each.setAttribute("aria-pressed", each === button);
      recordAttempt(option.right);
      say(option.right ? "Correct" : "Not yet", option.why);
    });
    return button;
  }

  function answerArea({ boxes, rows, columns, options }) {
    if (options.length) return options.map(buttonFor);
    if (!rows.length) return boxes.map(({ label }, index) => element("label", `${label}: `, inputs[index]));
    const inputsOfRow = (index) => inputs.slice(index * columns.length, (index + 1) * columns.length);
    return [tableOf([["", ...columns], ...rows.map((row, index) => [row, ...inputsOfRow(index)])])];
  }

  function showWorking(isShown) {
    part("working").hidden = !isShown;
    part("explain").setAttribute("aria-expanded", isShown);
    if (!isShown) return;
    recordAttempt(false);
    scrollAfterTap(part("working"));
  }

  function show(shown) {
    [question, inputs, isAttempted] = [shown.question, shown.question.boxes.map(inputFor), false];
    card.dataset.kind = shown.kind;
    part("heading").textContent = `Question ${shown.number} · chapter ${shown.kind.slice(0, 2)}`;
    for (const name of ["story", "task", "instruction"]) part(name).textContent = question[name];
    part("table").replaceChildren(question.table.length ? tableOf(question.table) : "");
    part("answer").replaceChildren(...answerArea(question));
    part("steps").replaceChildren(...question.working.map((step) => element("li", step)));
    part("feedback").replaceChildren();
    part("check").hidden = inputs.length === 0;
    part("explain").hidden = false;
    showWorking(false);
    if (isNextWanted) part("question").focus();
    isNextWanted = false;
  }

  function listToRepeat(titles) {
    part("repeat").textContent = titles.length ? `${messages.to_repeat} ${titles.join("; ")}.` : "";
  }

  part("answer").addEventListener("input", ({ target }) => target.removeAttribute("aria-invalid"));
  part("answer").addEventListener("keydown", ({ key, shiftKey, target }) => {
    if (key !== "Enter" || shiftKey || !inputs.includes(target)) return;
    const empty = inputs.find((input) => !input.value.trim());
    if (empty && empty !== target) empty.focus();
    else check();
  });
  part("check").addEventListener("click", check);
  part("explain").addEventListener("click", () => showWorking(part("working").hidden));
  part("next").addEventListener("click", () => {
    isNextWanted = true;
    onNext();
  });
  return { show, listToRepeat, warn: (name) => say("No new question", messages[name]) };
}
