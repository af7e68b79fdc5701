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

// Takes a file back from the upload widget in two cases, and tells Python about it directly:
// - A message that is too large would close the kernel's websocket. Only the file's name and size are sent.
// - On Colab, the button is from ipywidgets 8 and the kernel has ipywidgets 7, which would ignore the file.
function guardUploads(opener, upload, model) {
  pressOnEnter(opener.querySelector(".edumetrics-entry"));
  const kernelsTrait = upload.has("metadata") ? "metadata" : "value"; // ipywidgets 7, or 8
  const trait = Array.isArray(upload.get("value")) ? "value" : "metadata"; // the one that the button sets
  function check() {
    const [file] = upload.get(trait);
    const fits = file?.size <= model.get("most_bytes");
    if (!file || (fits && trait === kernelsTrait)) return;
    upload.set(trait === "value" ? { value: [] } : { metadata: [], data: [] });
    model.send({ name: file.name, size: file.size }, undefined, fits ? [file.content] : []);
  }
  upload.on(`change:${trait}`, check);
  return () => upload.off(null, check);
}

async function render({ model, el }) {
  const upload = await model.widget_manager.get_model(model.get("upload_id"));
  return whenPlacedIn(".edumetrics-opener", el, (opener) => guardUploads(opener, upload, model));
}

export default { render };
