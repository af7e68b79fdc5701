// Shows a lab's frames. Python draws every frame, so nothing here knows what a metric is.

export const panelsOf = (lab) => lab.querySelectorAll(".edumetrics-picture > div > svg");

// Returns a function that shows a frame. It changes only the parts that differ from the last frame.
export function painter(lab) {
  const shown = new WeakMap();
  const panels = panelsOf(lab);
  const summary = lab.querySelector(".edumetrics-summary");
  const goal = lab.querySelector(".edumetrics-goal");

  function update(element, property, value) {
    if ((shown.get(element) ?? element[property]) !== value) element[property] = value;
    shown.set(element, value);
  }

  return (frame) => {
    frame.panels.forEach(({ still, moving, description }, place) => {
      update(panels[place], "ariaLabel", description);
      update(panels[place].firstChild, "innerHTML", still);
      update(panels[place].lastChild, "innerHTML", moving);
    });
    update(summary, "textContent", frame.summary);
    update(goal, "innerHTML", frame.goal);
  };
}

// A picture that has not caught up with the controls fades, so that nobody reads its old numbers as new ones.
export function showStatus(lab, { behind, problem = "" }) {
  lab.querySelector(".edumetrics-body").classList.toggle("edumetrics-behind", behind);
  const error = lab.querySelector(".edumetrics-error");
  if (error.textContent !== problem) error.textContent = problem;
}
