// Joins Sphinx's search to the course: a definition comes first, the excerpts give away no answers, and a result opens at the word.

// Capitals, punctuation and spaces do not matter.
const keyOf = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

// The entry with this name or, if there is none, the entries that have it as another name or in the singular.
function entriesNamed(query, glossary) {
  const key = keyOf(query);
  const singulars = [key, key.replace(/s$/, ""), key.replace(/es$/, ""), key.replace(/ies$/, "y"), key.replace(/ces$/, "x")];
  const tests = singulars.flatMap((form) => [({ names }) => keyOf(names[0]) === form, ({ names }) => names.some((name) => keyOf(name) === form)]);
  return tests.map((test) => glossary.filter(test)).find((found) => found.length) ?? [];
}

// Sphinx shows its results from the last to the first. Each is [page, title, anchor, description, score].
function putDefinitionsFirst(glossary) {
  const { _performSearch } = Search;
  Search._performSearch = (query, ...others) => {
    const entries = entriesNamed(query, glossary).reverse();
    const first = entries.map(({ names, anchor }) => ["glossary", `Glossary > ${names[0]}`, `#${anchor}`, null, 1000]);
    const isRepeat = ([page, , anchor]) => page === "glossary" && first.some((each) => !anchor || each[2] === anchor);
    return [..._performSearch(query, ...others).filter((result) => !isRepeat(result)), ...first];
  };
}

export function prepareSearch() {
  const { htmlToText } = Search;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const part of page.querySelectorAll(".no-search, .visually-hidden, .onward")) part.remove();
    return htmlToText(page.documentElement.outerHTML, anchor);
  };
  // "calibrated" also finds "calibration", so what is marked is the part that a word shares with its stem.
  const root = (word, stem = new Stemmer().stemWord(word)) => (word.startsWith(stem) ? stem : root(word, stem.slice(0, -1)));
  const words = splitQuery(new URLSearchParams(location.search).get("q")?.toLowerCase() ?? "").filter((word) => !new Set(stopwords).has(word));
  const results = document.querySelector("#search-results");
  putDefinitionsFirst(JSON.parse(results.dataset.glossary));
  new MutationObserver(() => {
    for (const link of results.querySelectorAll("a")) link.search = new URLSearchParams(words.map((word) => ["found", root(word)]));
  }).observe(results, { childList: true, subtree: true });
  Search.loadIndex("searchindex.js"); // only now, because the search starts as soon as its index arrives
}

// Returns the first mark, in `section` if there is one.
export function markFoundWords(section) {
  const words = new URLSearchParams(location.search).getAll("found").filter((word) => /^[\p{L}\p{N}_]+$/u.test(word));
  if (!words.length) return null;
  const [pattern, texts] = [new RegExp(`(?<![\\p{L}\\p{N}])(?:${words.join("|")})\\p{L}*`, "giu"), []];
  const walker = document.createTreeWalker(document.querySelector("article"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) if (!walker.currentNode.parentNode.closest(".no-search, .formula")) texts.push(walker.currentNode);
  for (const text of texts) {
    for (const { index, 0: word } of [...text.data.matchAll(pattern)].reverse()) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      range.surroundContents(document.createElement("mark"));
    }
  }
  return (section ?? document).querySelector("mark");
}
