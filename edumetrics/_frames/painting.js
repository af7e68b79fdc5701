// Shows a lab's frames. Python draws every frame, so nothing here knows what a metric is.

export const panelsOf = (within) => within.querySelectorAll(".edumetrics-picture > div > svg");

const VALUE = /="([^"]*)"|(?<=>)([^<]+)/g; // of an attribute, or of the text after a tag

// The attributes and texts inside an element, in the order in which its markup gives them.
const slotsIn = (element) =>
  [...element.childNodes].flatMap((node) => (node.attributes ? [...node.attributes, ...slotsIn(node)] : [node]));

// Returns a function that fills `element` with markup. Most moves change only a few numbers, and the browser has much
// less to do if those are set in the elements that it already has.
function filler(element) {
  const shown = {};
  return (markup) => {
    if (markup === shown.markup) return;
    const values = [];
    const skeleton = markup.replace(VALUE, (_, attribute, text) => (values.push(attribute ?? text), "="));
    const changed = [...values.keys()].filter((at) => values[at] !== shown.values?.[at]);
    const isPlain = !skeleton.includes("<!") && !changed.some((at) => values[at].includes("&")); // no comment or entity
    if (isPlain && skeleton === shown.skeleton && values.length === shown.slots.length) {
      for (const at of changed) shown.slots[at].nodeValue = values[at];
    } else {
      element.innerHTML = markup;
      shown.slots = slotsIn(element);
    }
    Object.assign(shown, { markup, skeleton, values });
  };
}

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
