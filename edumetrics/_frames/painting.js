// Shows a lab's frames. Python draws every frame, so nothing here knows what a metric is.

export const panelsOf = (within) => within.querySelectorAll(".edumetrics-picture > div > svg");

const TAG_OR_TEXT = /<[^>]*>|[^<]+/g;
const ATTRIBUTE = /\s+([\w:-]+)="([^"]*)"/g;
const isText = (token) => token[0] !== "<";

// For each tag and text of the markup, the node that it made, or no nodes at all if the two do not match one to one.
function nodesFor(tokens, element) {
  const walker = document.createTreeWalker(element);
  const nodes = tokens.map((token) => (token.startsWith("</") ? undefined : walker.nextNode()));
  return nodes.includes(null) || walker.nextNode() ? [] : nodes;
}

// A tag's attributes by name, and the tag without them.
function parseTag(tag) {
  const attributes = new Map();
  const rest = tag.replace(ATTRIBUTE, (_, name, value) => (attributes.set(name, value), ""));
  return { rest, attributes };
}

// Changes a node from the old token to the new one. Returns false if that needs another kind of node.
function updateNode(node, old, token) {
  if (!node || token.includes("&") || token.startsWith("<!")) return false; // an entity or a comment
  if (isText(token) !== isText(old)) return false;
  if (isText(token)) {
    node.nodeValue = token;
    return true;
  }
  const [before, after] = [parseTag(old), parseTag(token)];
  if (before.rest !== after.rest) return false;
  for (const name of before.attributes.keys()) if (!after.attributes.has(name)) node.removeAttribute(name);
  for (const [name, value] of after.attributes) {
    if (name.includes(":") && !before.attributes.has(name)) return false; // such as xlink:href, which needs its namespace
    if (value !== before.attributes.get(name)) node.setAttribute(name, value);
  }
  return true;
}

// Returns a function that fills `element` with markup. Most moves change only a few numbers, and the browser has much
// less to do if those are set in the elements that it already has.
function filler(element) {
  let shown = { tokens: [] };
  return (markup) => {
    if (markup === shown.markup) return;
    const tokens = markup.match(TAG_OR_TEXT) ?? [];
    const nodes = tokens.length && tokens.length === shown.tokens.length ? (shown.nodes ?? nodesFor(shown.tokens, element)) : null;
    const isUpdated = nodes && tokens.every((token, at) => token === shown.tokens[at] || updateNode(nodes[at], shown.tokens[at], token));
    if (!isUpdated) element.innerHTML = markup;
    shown = { markup, tokens, nodes: isUpdated ? nodes : null };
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
