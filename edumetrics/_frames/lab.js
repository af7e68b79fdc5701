// What a lab does both in a notebook and on a page. Its state is a list with the setting of each control.
import { makeDraggable } from "./dragging.js";
import { offerFullScreen } from "./full_screen.js";
import { panelsOf } from "./painting.js";

export const setupOf = (lab) => JSON.parse(lab.querySelector(".edumetrics-body").dataset.setup);

// `read()` returns the state, and `write(state)` moves the controls to it.
export function addDragging(picture, controls, read, write) {
  const handles = JSON.parse(picture.dataset.handles);
  panelsOf(picture).forEach((panel, place) => {
    const ownHandles = handles.filter((handle) => handle.panel === place);
    if (ownHandles.length) makeDraggable(panel, ownHandles, controls, read, write);
  });
}

export function addDraggingAndButtons(lab, { controls, start }, read, write) {
  addDragging(lab.querySelector(".edumetrics-picture"), controls, read, write);
  lab.querySelector(".edumetrics-reset").addEventListener("click", () => write(start));
  offerFullScreen(lab);
}
