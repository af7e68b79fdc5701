// Links to a lab at a chosen setting, such as 04-precision-and-recall.html#lab=04-threshold&threshold=0.3.
// `card` is the element around a lab. Its data-controls gives the name of each control, and of each option of a switch.
import { setupOf } from "./player.js";

const DECIMAL = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const box = document.querySelector("#share");

export const linkedLabName = () => new URLSearchParams(location.hash.slice(1)).get("lab");

function controlsOf(card) {
  const { controls } = setupOf(card.querySelector(".edumetrics-lab"));
  return JSON.parse(card.dataset.controls).map((control, at) => ({ ...control, stops: controls[at].stops }));
}

function settingFor(text, { options, stops }) {
  if (options) return options.includes(text) ? options.indexOf(text) : null;
  return DECIMAL.test(text) && stops[0] <= Number(text) && Number(text) <= stops.at(-1) ? Number(text) : null;
}

// The settings that the page's address asks for, and a message if they cannot be shown exactly.
export function readLink(card) {
  const [controls, settings] = [controlsOf(card), {}];
  const refusal = (reason) => ({ settings: {}, message: `${reason} So the lab opens at its default settings.` });
  let message = "";
  for (const [name, text] of new URLSearchParams(location.hash.slice(1))) {
    if (name === "lab") continue;
    const control = controls.find((each) => each.name === name);
    if (!control) return refusal(`The link sets “${name.slice(0, 30)}”, and this lab has no such control.`);
    if (name in settings) return refusal(`The link sets “${name}” twice.`);
    settings[name] = settingFor(text, control);
    if (settings[name] === null) return refusal(`The link sets “${name}” to “${text.slice(0, 30)}”, which is not possible here.`);
    if (!control.stops.includes(settings[name])) message = "A value in the link lies between two steps of its slider. The lab shows the nearest step.";
  }
  return { settings, message };
}

async function copy(field, success) {
  const status = box.querySelector("[role=status]");
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = success;
  } catch {
    status.textContent = "The browser did not allow copying. Copy the selected text yourself.";
    field.focus();
    field.select();
  }
}

function share(card, settings) {
  const values = controlsOf(card).map(({ name, options }) => [name, options ? options[settings[name]] : settings[name]]);
  const link = new URL(`${card.dataset.chapter}.html#${new URLSearchParams([["lab", card.dataset.lab], ...values])}`, document.baseURI);
  const ownPage = new URL(`embed/${card.dataset.lab}.html#${new URLSearchParams(values)}`, document.baseURI);
  const frame = box.querySelector("template").content.firstElementChild;
  Object.assign(frame, { src: ownPage, title: card.dataset.title });
  box.querySelector(".link").value = link;
  box.querySelector(".iframe-code").value = frame.outerHTML;
  box.querySelector("a").href = ownPage;
  box.querySelector("[role=status]").textContent = "";
  (card.querySelector(".edumetrics-large") ?? document.body).append(box); // a lab in full screen covers everything else
  box.showPopover();
  copy(box.querySelector(".link"), "The link is copied.");
}

export function offerLink(card, getSettings) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "copy-link", textContent: "Copy link" });
  button.addEventListener("click", () => share(card, getSettings()));
  card.querySelector(".edumetrics-buttons").prepend(button);
}

box.querySelector(".copy-code").addEventListener("click", () => copy(box.querySelector(".iframe-code"), "The iframe code is copied."));
