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
function guardUploads(opener, upload, model) {
  pressOnEnter(opener.querySelector(".edumetrics-entry"));
  const trait = upload.has("metadata") ? "metadata" : "value"; // ipywidgets 7, or 8
  function check() {
    const [file] = upload.get(trait);
    if (!file || file.size <= model.get("most_bytes")) return;
    upload.set(trait === "value" ? { value: [] } : { metadata: [], data: [] });
    model.send({ name: file.name, size: file.size });
  }
  upload.on(`change:${trait}`, check);
  return () => upload.off(null, check);
}

async function render({ model, el }) {
  const upload = await model.widget_manager.get_model(model.get("upload_id"));
  return whenPlacedIn(".edumetrics-opener", el, (opener) => guardUploads(opener, upload, model));
}

export default { render };
