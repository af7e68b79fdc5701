// The buttons that export and import a learner's answers.
import { conflictsBetween, fileText, itemsIn, merged } from "./answer_file.js";
import { storeAll, stored } from "./progress.js";

const NO_STORAGE = "This browser's storage is blocked or full, or holds answers from another version of the course.";
const panel = document.querySelector("#answers-file");
const [chooser, question] = [panel.querySelector("[type=file]"), panel.querySelector("dialog")];
const say = (text) => (panel.querySelector("[role=status]").textContent = text);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function exportAnswers() {
  let items;
  try {
    items = stored();
  } catch {
    return say(`Nothing was exported. ${NO_STORAGE}`);
  }
  const count = Object.keys(items).length;
  if (!count) return say("This browser has no answers to export.");
  const href = URL.createObjectURL(new Blob([fileText(items)], { type: "application/json" }));
  const download = `edumetrics-answers-${new Date().toISOString().slice(0, 10)}.json`;
  Object.assign(document.createElement("a"), { href, download }).click();
  say(`Your answers to ${counted(count, "item")} are in the file ${download}. Look for it in your downloads.`);
}

function asText(field, value) {
  if (field === "repeat") return value ? "practise again" : "answered correctly";
  if (field === "settings") return Object.entries(value).map((pair) => pair.join(" = ")).join(", ");
  return String(value);
}

// Resolves to "browser" or "file", or to "" if the learner cancels.
function askWhichToKeep(conflicts) {
  const rows = conflicts.map(({ name, field, inBrowser, inFile }) => {
    const row = question.querySelector("template").content.cloneNode(true);
    row.querySelector("b").textContent = name.replace(/^(\d\d)-/, "Chapter $1: ").replace(/^drill-(\d\d)-/, "Revision of chapter $1: ");
    row.querySelector(".in-browser").textContent = asText(field, inBrowser);
    row.querySelector(".in-file").textContent = asText(field, inFile);
    return row;
  });
  question.querySelector("ul").replaceChildren(...rows);
  question.returnValue = "";
  question.showModal();
  return new Promise((resolve) => (question.onclose = () => resolve(question.returnValue)));
}

async function importAnswers(file) {
  let items;
  try {
    items = await itemsIn(file);
  } catch ({ message }) {
    return say(`Nothing was changed. ${message}`);
  }
  try {
    const conflicts = conflictsBetween(stored(), items);
    const choice = conflicts.length ? await askWhichToKeep(conflicts) : "browser";
    if (!choice) return say("Nothing was changed.");
    storeAll(merged(stored(), items, choice === "file" ? conflicts : []));
    const outcome = `The file replaced ${counted(conflicts.length, "answer")} in this browser.`;
    say(`The file is imported. It has ${counted(Object.keys(items).length, "item")}. ${choice === "file" ? outcome : "No answer in this browser was replaced."}`);
  } catch {
    say(`Nothing was changed. ${NO_STORAGE}`);
  }
}

panel.querySelector(".export").addEventListener("click", exportAnswers);
panel.querySelector(".import").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", async () => {
  say("");
  if (chooser.files.length) await importAnswers(chooser.files[0]);
  chooser.value = ""; // so that the same file can be chosen again
});
