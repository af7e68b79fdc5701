// Fills an element with markup. Most moves change only a few numbers, and the browser has much less to do if those are
// set in the elements that it already has.

const TOKEN = /<!--.*?-->|<[^>]*>|[^<]+/gs; // a comment, a tag or a text
const ATTRIBUTE = /\s+([\w:-]+)="([^"]*)"/g;

// A tree of parts. A part's `token` is its start tag or its text, and `inner` is the markup between its two tags.
function parseMarkup(markup) {
  const root = { inner: markup, children: [] };
  const open = [root];
  let end = 0;
  for (const token of markup.match(TOKEN) ?? []) {
    const start = end;
    end += token.length;
    if (token.startsWith("</")) {
      const part = open.pop();
      if (part === root) break;
      part.inner = markup.slice(part.end, start);
    } else {
      const part = { token, end, inner: "", children: [] };
      open.at(-1).children.push(part);
      if (token[0] === "<" && token[1] !== "!" && !token.endsWith("/>")) open.push(part);
    }
  }
  return open.length === 1 ? root : { inner: markup, children: null }; // a tag such as <br> was never closed
}

// A tag's attributes by name, and the tag without them.
function parseTag(tag) {
  const attributes = new Map();
  const rest = tag.replace(ATTRIBUTE, (_, name, value) => (attributes.set(name, value), ""));
  return { rest, attributes };
}

// Changes a node's text or attributes. Returns false if the new token needs another kind of node.
function updateNode(node, old, token) {
  if (token === old) return true;
  if (token.includes("&") || token.startsWith("<!")) return false; // an entity or a comment
  if (token[0] !== "<" && old[0] !== "<") {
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

// Updates each child of the element. If its children are different in number or in kind, it replaces them all.
function updateContent(element, old, next) {
  if (next.inner === old.inner) return;
  const [nodes, before, after] = [element.childNodes, old.children, next.children];
  const haveSameLength = before?.length === nodes.length && after?.length === nodes.length;
  if (haveSameLength && after.every((part, at) => updateNode(nodes[at], before[at].token, part.token))) {
    after.forEach((part, at) => updateContent(nodes[at], before[at], part));
  } else {
    element.innerHTML = next.inner;
  }
}

// Returns a function that gives `element` new markup.
export function filler(element) {
  let shown = {};
  return (markup) => {
    if (markup === shown.inner) return;
    const next = parseMarkup(markup);
    updateContent(element, shown, next);
    shown = next;
  };
}
