// Shows a glossary term's definition under the term. Without JavaScript, the term is a link to its entry.

let shown; // the term and its definition, while one is open

function close({ refocus = false } = {}) {
  if (!shown) return;
  const { term, box } = shown;
  shown = null;
  term.setAttribute("aria-expanded", "false");
  if (refocus) term.focus();
  box.remove();
  document.body.classList.remove("shows-definition");
}

// The box starts under the term, unless it would then reach past the column of text.
function place() {
  if (!shown) return;
  const column = document.querySelector("article").getBoundingClientRect();
  const left = Math.min([...shown.term.getClientRects()].pop().left, column.right - shown.box.offsetWidth);
  shown.box.style.left = `${Math.max(column.left, left) + scrollX}px`;
}

function toggle(term) {
  if (shown?.term === term) return close({ refocus: true });
  close();
  const box = document.getElementById(`definition-of-${term.hash.slice(1)}`).content.firstElementChild.cloneNode(true);
  shown = { term, box };
  term.after(box);
  document.body.classList.add("shows-definition");
  term.setAttribute("aria-expanded", "true");
  box.querySelector("button").addEventListener("click", () => close({ refocus: true }));
  place();
  box.focus({ preventScroll: true }); // so that a screen reader reads it
  box.scrollIntoView({ block: "nearest" });
}

for (const term of document.querySelectorAll("a.term")) {
  term.setAttribute("role", "button");
  term.setAttribute("aria-expanded", "false");
  term.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // opens the entry in a new tab or window
    event.preventDefault();
    toggle(term);
  });
  term.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    toggle(term);
  });
}

// Safari on a phone sends no click for a tap on plain text, but it does send pointer events.
for (const type of ["pointerup", "focusin"]) {
  document.addEventListener(type, ({ target }) => shown?.box.contains(target) || shown?.term.contains(target) || close());
}
document.addEventListener("keydown", (event) => event.key === "Escape" && close({ refocus: true }));
addEventListener("resize", place);
