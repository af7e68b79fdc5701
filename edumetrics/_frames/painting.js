// Shows a lab's frames. Python draws every frame, so nothing here knows what a metric is.
import { filler } from "./filling.js";

export const panelsOf = (within) => within.querySelectorAll(".edumetrics-picture > div > svg");

// Keeps the text node, because a new one makes the browser check more of the page's styles.
export function setText(element, text) {
  if (!element.firstChild) element.textContent = text;
  else if (element.firstChild.data !== text) element.firstChild.data = text;
}

// Returns a function that shows a frame. It changes only the parts that differ from the last frame.
export function painter(lab) {
  const fillers = new WeakMap();
  const summary = lab.querySelector(".edumetrics-summary");
  const goal = lab.querySelector(".edumetrics-goal");

  function fill(element, markup) {
    if (!fillers.has(element)) fillers.set(element, filler(element));
    fillers.get(element)(markup);
  }

  return (frame) => {
    panelsOf(lab).forEach((panel, place) => {
      const { still, moving, description } = frame.panels[place];
      if (panel.getAttribute("aria-label") !== description) panel.setAttribute("aria-label", description);
      fill(panel.firstChild, still);
      fill(panel.lastChild, moving);
    });
    setText(summary, frame.summary);
    fill(goal, frame.goal);
  };
}

// A picture that has not caught up with the controls fades, so that nobody reads its old numbers as new ones.
export function showStatus(lab, { behind, problem = "" }) {
  lab.querySelector(".edumetrics-body").classList.toggle("edumetrics-behind", behind);
  const error = lab.querySelector(".edumetrics-error");
  if (error.textContent !== problem) error.textContent = problem;
}
