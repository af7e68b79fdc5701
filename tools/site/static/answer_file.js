// The file that carries answers between browsers, and how its answers join those that a browser already has.
const [FORMAT, VERSION] = ["edumetrics-answers", 1];

const isText = (value) => typeof value === "string";
const isBoolean = (value) => typeof value === "boolean";
const isObject = (value) => value?.constructor === Object;
const orNull = (test) => (value) => value === null || test(value);

const FIELD_TESTS = new Map(
  Object.entries({
    done: isBoolean,
    guess: orNull((guess) => Number.isInteger(guess) && guess >= 0),
    settings: (settings) => isObject(settings) && Object.values(settings).every(Number.isFinite),
    letter: (letter) => isText(letter) && /^[A-Z]$/.test(letter),
    typed: isText,
    checked: isBoolean,
    code: orNull(isText),
    feedback: orNull(({ verdict, text }) => isText(verdict) && isText(text)),
    repeat: isBoolean,
    chapters: (chapters) => Array.isArray(chapters) && chapters.every(isText),
  }),
);

// Each field that holds an answer, with the fields that must stay with that answer.
const ANSWER_FIELDS = { guess: [], settings: [], letter: [], typed: ["checked"], code: ["feedback"], repeat: [], chapters: [] };

export const fileText = (items) => JSON.stringify({ format: FORMAT, version: VERSION, items }, null, 1);

function isItem([name, item]) {
  const hasKnownFields = isObject(item) && Object.entries(item).every(([field, value]) => FIELD_TESTS.get(field)?.(value));
  return /^(revision|(drill-)?\d\d-[\w-]+)$/.test(name) && hasKnownFields;
}

// The items in a file. Throws an error with a message for the learner, unless the whole file can be read.
export async function itemsIn(file) {
  let content;
  try {
    content = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch {
    throw new Error("This file is damaged, or it is not a file of answers. Export your answers again.");
  }
  if (content?.format !== FORMAT) throw new Error("This is not a file of answers from this course. Choose a file that “Export my answers” made.");
  if (content.version !== VERSION) throw new Error("This file comes from another release of the course, and this release cannot read it.");
  if (!isObject(content.items) || !Object.entries(content.items).every(isItem)) throw new Error("This file is damaged. Export your answers again.");
  return content.items;
}

const isAnswer = (value) => ![undefined, null, ""].includes(value);

// Each answer that both the browser and the file have, with different values.
export function conflictsBetween(browserItems, fileItems) {
  return Object.keys(fileItems)
    .flatMap((name) => Object.keys(ANSWER_FIELDS).map((field) => ({ name, field, inBrowser: browserItems[name]?.[field], inFile: fileItems[name][field] })))
    .filter(({ inBrowser, inFile }) => isAnswer(inBrowser) && isAnswer(inFile) && JSON.stringify(inBrowser) !== JSON.stringify(inFile));
}

// The file fills the gaps. It replaces an answer only if that answer is still exactly one of the `replaced` conflicts.
export function merged(browserItems, fileItems, replaced) {
  const items = { ...browserItems };
  for (const [name, fromFile] of Object.entries(fileItems)) {
    const item = (items[name] = { ...items[name], done: Boolean(items[name]?.done || fromFile.done) });
    for (const [field, companions] of Object.entries(ANSWER_FIELDS)) {
      const isReplaced = replaced.some((each) => each.name === name && each.field === field && JSON.stringify(each.inBrowser) === JSON.stringify(item[field]));
      if (!(field in fromFile) || (isAnswer(item[field]) && !isReplaced)) continue;
      for (const each of [field, ...companions]) item[each] = fromFile[each];
    }
  }
  return items;
}
