// A drill as a widget. The browser judges the answers, and the kernel draws the questions.
import { startDrill } from "./drill.js";

function render({ model, el }) {
  el.innerHTML = model.get("html");
  let number, timer;
  const drill = startDrill(el.firstElementChild, {
    onAttempt: (correct) => model.send({ number, correct }),
    onNext() {
      clearTimeout(timer);
      timer = setTimeout(() => drill.warn("no_kernel"), 3000);
      model.send({ number });
    },
  });

  function update() {
    const shown = model.get("shown");
    drill.listToRepeat(shown.toRepeat);
    if (shown.number === number) return;
    clearTimeout(timer);
    number = shown.number;
    drill.show(shown);
  }

  model.on("change:shown", update);
  update();
}

export default { render };
