// What the learner has answered, kept in this browser's storage. docs/website.md describes the format.
const [KEY, VERSION] = ["edumetrics-progress", 1];
const practice = JSON.parse(document.body.dataset.practice);

// Throws if storage is blocked, or holds something that this version must not overwrite.
export function stored() {
  const { version, items } = JSON.parse(localStorage.getItem(KEY)) ?? { version: VERSION, items: {} };
  if (version !== VERSION || !items) throw new Error("Another format");
  return items;
}

// Replaces every item in one step. Throws if storage is blocked or full.
export function storeAll(items) {
  localStorage.setItem(KEY, JSON.stringify({ version: VERSION, items }));
  showMarks();
}

export function recall(name) {
  try {
    return stored()[name] ?? {};
  } catch {
    return {};
  }
}

// An item that has once been done stays done. Storage is read afresh, since another tab may have added to it.
export function keep(name, changes) {
  try {
    const items = stored();
    const wasDone = Boolean(items[name]?.done);
    items[name] = { ...items[name], ...changes, done: wasDone || Boolean(changes.done) };
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, items }));
    if (changes.done && !wasDone) showMarks();
  } catch {
    document.querySelector("#unsaved").textContent =
      "Your answers are not being kept. This browser's storage is blocked or full, or holds answers from another version of the course.";
  }
}

function showMarks() {
  for (const mark of document.querySelectorAll(".progress")) mark.remove();
  for (const [page, names] of Object.entries(practice)) {
    const done = names.filter((name) => recall(name).done).length;
    const own = page === document.body.dataset.page ? ", #menu a.current" : "";
    for (const link of done ? document.querySelectorAll(`:is(#menu, #the-map) a[href="${page}.html"]${own}`) : []) {
      const mark = Object.assign(document.createElement("span"), { className: "progress", role: "img" });
      mark.textContent = done === names.length ? "✓" : `${done}/${names.length}`;
      mark.ariaLabel = `${done} of ${names.length} done`;
      link.append(mark);
    }
  }
}

document.querySelector("#clear").addEventListener("click", () => {
  if (!confirm("Clear every guess, answer and line of code that you have entered in this course?")) return;
  localStorage.removeItem(KEY);
  location.reload();
});
addEventListener("pageshow", showMarks);
addEventListener("storage", showMarks);
showMarks();
