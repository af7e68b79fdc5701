// Shows a lab's frames. Python draws every frame, so nothing here knows what a metric is.

export const panelsOf = (within) => within.querySelectorAll(".edumetrics-picture > div > svg");

// Makes the children of `shown` equal to those of `wanted`. The browser has less to do if their elements are kept.
function copyChanges(shown, wanted) {
  let old = shown.firstChild;
  for (const node of [...wanted.childNodes]) {
    const next = old?.nextSibling;
    if (!old) shown.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (!old.isEqualNode(node)) copyNode(old, node);
    old = next;
  }
  while (old) {
    const next = old.nextSibling;
    old.remove();
    old = next;
  }
}

function copyNode(old, node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return (old.data = node.data);
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const name of node.getAttributeNames()) {
    if (old.getAttribute(name) !== node.getAttribute(name)) old.setAttributeNode(node.getAttributeNode(name).cloneNode());
  }
  copyChanges(old, node);
}

// Returns a function that shows a frame. It changes only the parts that differ from the last frame.
export function painter(lab) {
  const shown = new WeakMap();
  const summary = lab.querySelector(".edumetrics-summary");
  const goal = lab.querySelector(".edumetrics-goal");

  function update(element, property, value) {
    if ((shown.get(element) ?? element[property]) !== value) element[property] = value;
    shown.set(element, value);
  }

  function updateLayer(layer, svg) {
    if (shown.get(layer) !== svg) copyChanges(layer, Object.assign(layer.cloneNode(), { innerHTML: svg }));
    shown.set(layer, svg);
  }

  return (frame) => {
    panelsOf(lab).forEach((panel, place) => {
      const { still, moving, description } = frame.panels[place];
      update(panel, "ariaLabel", description);
      updateLayer(panel.firstChild, still);
      updateLayer(panel.lastChild, moving);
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
