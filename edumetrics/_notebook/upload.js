// The browser's side of the workbench's fields for opening a file.
import { whenPlacedIn } from "./placement.js";

// ipywidgets reports Enter before it sends what was typed. Leaving the box sends that, and then the button is pressed.
function pressOnEnter(row) {
  function press(event) {
    if (event.key !== "Enter" || event.shiftKey || !event.target.matches("input")) return;
    event.preventDefault();
    const button = row.querySelector("button");
    button.focus();
    button.click();
  }
  row.addEventListener("keydown", press, { capture: true });
}

// A message that is too large closes the kernel's websocket, so such a file is taken back before it is sent.
function guardUploads(opener, upload, mostBytes, el) {
  pressOnEnter(opener.querySelector(".edumetrics-entry"));
  const trait = upload.has("metadata") ? "metadata" : "value"; // ipywidgets 7, or 8
  function check() {
    const [file] = upload.get(trait);
    if (!file) return;
    el.innerHTML = '<p class="edumetrics-error" role="alert"></p>';
    if (file.size <= mostBytes) return;
    upload.set(trait === "value" ? { value: [] } : { metadata: [], data: [] });
    el.firstChild.textContent =
      `${file.name} is too large to upload: it holds ${(file.size / 1e6).toFixed(1)} MB. ` +
      "Drag it into Jupyter's list of files instead, and type its name as the path.";
  }
  upload.on(`change:${trait}`, check);
  opener.querySelector(".edumetrics-entry button").addEventListener("click", () => el.replaceChildren());
  return () => upload.off(null, check);
}

async function render({ model, el }) {
  const upload = await model.widget_manager.get_model(model.get("upload_id"));
  return whenPlacedIn(".edumetrics-opener", el, (opener) => guardUploads(opener, upload, model.get("most_bytes"), el));
}

export default { render };
