// A lab in the browser. Python draws every frame, so nothing here knows what a metric is.
// A state is a list of the controls' settings. Frames come from a kernel (`render`) or from a file (`playStored`).

// ---- The picture, its grips and its buttons

// Returns a function that shows a frame, and touches only what differs from the last one.
function painter(lab) {
  const shown = new WeakMap();
  const put = (element, property, value) => {
    if ((shown.get(element) ?? element[property]) !== value) element[property] = value;
    shown.set(element, value);
  };
  const panels = lab.querySelectorAll(".edumetrics-picture > div > svg");
  const [summary, goal] = [".edumetrics-summary", ".edumetrics-goal"].map((name) => lab.querySelector(name));
  return (frame) => {
    frame.panels.forEach(({ still, moving, description }, place) => {
      put(panels[place], "ariaLabel", description);
      put(panels[place].firstChild, "innerHTML", still);
      put(panels[place].lastChild, "innerHTML", moving);
    });
    put(summary, "textContent", frame.summary);
    put(goal, "innerHTML", frame.goal);
  };
}

// A picture that is behind its controls fades after a moment, so that it is not taken for theirs.
function report(lab, { behind, problem = "" }) {
  lab.querySelector(".edumetrics-body").classList.toggle("edumetrics-behind", behind);
  const error = lab.querySelector(".edumetrics-error");
  if (error.textContent !== problem) error.textContent = problem;
}

// The place in `list` with the least `distance`. Of several as near, the one next to `from`.
function nearest(list, distance, from = 0) {
  const isNearer = (one, other) => (distance(one) - distance(other) || Math.abs(one - from) - Math.abs(other - from)) < 0;
  return list.reduce((best, _, place) => (isNearer(place, best) ? place : best), 0);
}

const placeOf = (stops, setting) => nearest(stops, (place) => Math.abs(stops[place] - setting));

const isSideways = (from, to) => Math.abs(to.clientX - from.clientX) > Math.max(4, Math.abs(to.clientY - from.clientY));

// A mouse may press anywhere on the axes. A finger must land on the grip itself, and elsewhere scrolls the page.
// It scrolls from a grip that only moves sideways too, unless it sets off that way.
function takeHold(panel, grips, controls, read, write) {
  const [left, top, right, bottom] = grips[0].box;
  const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(panel.getScreenCTM().inverse());
  const onAxes = ({ x, y }) => left <= x && x <= right && top <= y && y <= bottom;
  const onGrip = (event) => event.target.matches(".edumetrics-grip");
  const placeNow = (grip) => placeOf(controls[grip.control].stops, read()[grip.control]);
  let offset = null; // from the pointer to the thing held, so that it does not jump
  let undecided = null; // where a finger landed that may yet scroll
  const mayScroll = grips.every((grip) => !grip.y);
  if (mayScroll) panel.style.touchAction = "pan-y pinch-zoom";

  function pull(event) {
    const [state, at] = [read(), pointOf(event)];
    for (const grip of grips) {
      const { stops } = controls[grip.control];
      const gap = (axis, place) => (grip[axis] ? grip[axis][place] - at[axis] - offset[axis] : 0);
      state[grip.control] = stops[nearest(stops, (place) => Math.hypot(gap("x", place), gap("y", place)), placeNow(grip))];
    }
    write(state);
  }

  panel.addEventListener("touchstart", (event) => offset && !mayScroll && event.preventDefault(), { passive: false });
  panel.addEventListener("pointerdown", (event) => {
    const at = pointOf(event);
    if (event.button || !(onGrip(event) || (event.pointerType === "mouse" && onAxes(at)))) return;
    event.preventDefault();
    panel.setPointerCapture(event.pointerId);
    panel.style.cursor = "grabbing";
    offset = { x: 0, y: 0 };
    undecided = mayScroll && event.pointerType !== "mouse" ? event : null;
    if (!onGrip(event)) return pull(event);
    for (const grip of grips) for (const axis of "xy") if (grip[axis]) offset[axis] = grip[axis][placeNow(grip)] - at[axis];
  });
  panel.addEventListener("pointermove", (event) => {
    if (undecided && isSideways(undecided, event)) undecided = null;
    if (offset) undecided ?? pull(event);
    else panel.style.cursor = onGrip(event) ? "grab" : onAxes(pointOf(event)) ? "crosshair" : "";
  });
  panel.addEventListener("lostpointercapture", () => ([offset, panel.style.cursor] = [null, ""]));
}

// Where a page may not go full screen, as on an iPhone, the lab fills the window.
function offerFullScreen(lab) {
  const button = lab.querySelector(".edumetrics-enlarge");
  const isLarge = () => lab.matches(":fullscreen, :popover-open");
  button.addEventListener("click", () => {
    if (isLarge()) return lab.popover ? lab.hidePopover() : document.exitFullscreen();
    if (document.fullscreenEnabled) return lab.requestFullscreen();
    lab.popover = "auto";
    lab.showPopover();
  });
  for (const change of ["fullscreenchange", "toggle"]) {
    lab.addEventListener(change, () => {
      button.ariaPressed = lab.classList.toggle("edumetrics-large", isLarge());
      if (!isLarge()) lab.popover = null;
    });
  }
}

const setupOf = (element) => JSON.parse(element.querySelector(".edumetrics-body").dataset.setup);

function equip(lab, { controls, grips, start }, read, write) {
  lab.querySelectorAll(".edumetrics-picture > div > svg").forEach((panel, place) => {
    const own = grips.filter((grip) => grip.panel === place);
    if (own.length) takeHold(panel, own, controls, read, write);
  });
  lab.querySelector(".edumetrics-reset").addEventListener("click", () => write(start));
  offerFullScreen(lab);
}

// ---- In a notebook

const MOST_FRAMES = 800; // kept in memory, for each lab
const REACH = 200; // steps on either side that are fetched ahead
const PATIENCE = 3000; // milliseconds before a silent kernel is reported
const SILENT =
  "Python is not answering, so this lab has only the pictures that it already holds. If a cell is running, wait for it. " +
  "Otherwise the kernel has stopped: choose Kernel ▸ Restart Kernel and Run All Cells, or on Colab, Runtime ▸ Run all.";

// Holds the frames seen so far. At most one request is out for the frame needed now, and one for those ahead.
function frameSupply(model, onChange) {
  const [frames, stills, asked, view] = [new Map(), {}, {}, Math.random()];
  let lag = 0; // what a request costs beyond its drawing
  let alarm;
  const supply = { frames, silent: false, isAsking: (kind) => kind in asked };

  supply.giveUp = () => {
    supply.silent = true;
    delete asked.now;
    onChange({ kind: "silence", frames: [] });
  };
  supply.ask = (kind, states) => {
    // A batch holds up whatever comes next, so it is long only where the journey is longer.
    const milliseconds = Math.min(80, Math.max(12, lag / 2));
    asked[kind] = performance.now() + milliseconds;
    if (kind === "now") alarm = setTimeout(supply.giveUp, PATIENCE);
    model.send({ view, kind, states, milliseconds, stills: Object.keys(stills) });
  };
  model.on("msg:custom", (reply) => {
    if (reply.view !== view) return;
    if (reply.kind === "ahead") lag = performance.now() - (asked.ahead ?? 0);
    else clearTimeout(alarm);
    delete asked[reply.kind];
    delete asked.ahead; // the kernel answers in order, so if that is still out it was lost
    supply.silent = false;
    Object.assign(stills, reply.stills);
    for (const frame of reply.frames) {
      for (const panel of frame.panels ?? []) panel.still = stills[panel.still];
      frames.set(frame.state.join(), frame);
      if (frames.size > MOST_FRAMES) frames.delete(frames.keys().next().value);
    }
    onChange(reply);
  });
  return supply;
}

// A slider may give 0.30000000000000004 for its stop at 0.3.
function withoutNoise(setting, stops) {
  const stop = stops[placeOf(stops, setting)];
  return Math.abs(stop - setting) < (stops[1] - stops[0]) * 1e-6 ? stop : setting;
}

function runLive(lab, model, widgets, setup) {
  const { controls } = setup;
  const paint = painter(lab);
  const supply = frameSupply(model, heard);
  const optionsOf = (at) => widgets[at].get("_options_labels").map(Number); // of a slider with uneven steps
  const read = () =>
    controls.map(({ trait, stops, uneven }, at) =>
      uneven ? optionsOf(at)[widgets[at].get(trait)] : withoutNoise(widgets[at].get(trait), stops),
    );
  let shown = setup.start.join();
  let along = 0; // the control last touched
  let isWriting, isOnScreen, isWaiting, aheadTimer, pulseTimer, shownWhenAsked;

  function show(frame) {
    if (!frame.error) paint(frame);
    shown = frame.error ? "" : frame.state.join();
  }

  // Shows the frame for the controls' state if it is here, and says whether it still has to be fetched.
  function refresh() {
    const key = read().join();
    const frame = supply.frames.get(key);
    if (frame && key !== shown) show(frame);
    report(lab, { behind: key !== shown, problem: frame?.error ?? (supply.silent ? SILENT : "") });
    return (isWaiting = !frame && key !== shown);
  }

  function fetchNow() {
    if (supply.isAsking("now")) return;
    shownWhenAsked = shown;
    supply.ask("now", [read()]);
  }

  function moved() {
    if (isWriting) return;
    if (refresh()) fetchNow();
    fetchAheadIn(150);
    // Frames that are already here would hide a kernel that has gone, so check on it when the moves pause.
    clearTimeout(pulseTimer);
    pulseTimer = setTimeout(() => supply.isAsking("now") || supply.ask("now", []), 700);
  }

  function heard({ kind, frames }) {
    // Mid-drag, a late frame beats none, unless a later one is already showing.
    if (kind === "now" && frames.length && isWaiting && shown === shownWhenAsked) show(frames[0]);
    if (refresh() && !supply.silent) fetchNow();
    if (kind === "now") fetchAheadIn(150);
    else if (frames.length) aheadTimer ?? fetchAhead();
    else fetchAheadIn(500); // a cell is running
  }

  function fetchAheadIn(milliseconds) {
    clearTimeout(aheadTimer);
    aheadTimer = setTimeout(() => ((aheadTimer = null), fetchAhead()), milliseconds);
  }

  function fetchAhead() {
    if (!isOnScreen || document.hidden || supply.silent || supply.isAsking("now") || supply.isAsking("ahead")) return;
    const [state, { stops }] = [read(), controls[along]];
    const here = placeOf(stops, state[along]);
    const outwards = Array.from({ length: 2 * REACH + 1 }, (_, turn) => here + Math.ceil(turn / 2) * (-1) ** turn);
    const states = outwards.filter((place) => place in stops).map((place) => state.with(along, stops[place]));
    const missing = states.filter((each) => !supply.frames.has(each.join()));
    if (missing.length) supply.ask("ahead", missing.slice(0, 30));
  }

  function write(state) {
    isWriting = true;
    widgets.forEach((widget, at) => widget.set(controls[at].trait, controls[at].uneven ? placeOf(optionsOf(at), state[at]) : state[at]));
    isWriting = false;
    moved();
    for (const widget of widgets) widget.save_changes();
  }

  const listener = {};
  const box = lab.querySelector(".edumetrics-controls");
  widgets.forEach((widget, at) => {
    widget.on(`change:${controls[at].trait}`, () => ((along = at), moved()), listener);
    widget.on("comm_live_update", () => widget.comm_live || supply.giveUp(), listener);
  });
  for (const approach of ["focusin", "pointerover"]) {
    box.addEventListener(approach, (event) => {
      const at = [...box.children].findIndex((control) => control.contains(event.target));
      if (at >= 0 && at !== along) (along = at), fetchAheadIn(0);
    });
  }
  const watcher = new IntersectionObserver((seen) => ((isOnScreen = seen.at(-1).isIntersecting), fetchAheadIn(150)));
  const wake = () => fetchAheadIn(150);
  watcher.observe(lab);
  document.addEventListener("visibilitychange", wake);
  lab.querySelector(".edumetrics-top").append(lab.querySelector(".edumetrics-buttons"));
  equip(lab, setup, read, write);
  nameControls(box);
  heard({ kind: "now", frames: [] }); // the controls may have moved before this view was made
  return () => {
    isOnScreen = false;
    watcher.disconnect();
    document.removeEventListener("visibilitychange", wake);
    for (const widget of widgets) widget.off(null, null, listener);
  };
}

// ipywidgets gives its sliders no name, its switches no state, and Python no way to set either.
function nameControls(box) {
  function mend() {
    for (const control of box.querySelectorAll(".widget-slider, .widget-toggle-buttons")) {
      const name = control.querySelector(".widget-label").textContent.trim();
      const readout = control.querySelector(".widget-readout");
      control.querySelector(".noUi-handle")?.setAttribute("aria-label", name);
      const bare = control.querySelector(".ui-slider-handle"); // in ipywidgets 7
      if (bare) Object.assign(bare, { role: "slider", ariaLabel: name, ariaValueNow: readout.textContent });
      if (readout) Object.assign(readout, { role: "textbox", ariaLabel: `${name}, as a number` });
      else Object.assign(control, { role: "group", ariaLabel: name });
    }
    for (const button of box.querySelectorAll(".widget-toggle-button")) {
      button.ariaPressed = button.classList.contains("mod-active");
    }
  }
  mend();
  new MutationObserver(mend).observe(box, { subtree: true, childList: true, attributeFilter: ["class"] });
}

// ipywidgets reports Enter before it sends what was typed. Leaving the box sends that, and then the button is pressed.
function pressOnEnter(card) {
  function lockIn(event) {
    if (event.key !== "Enter" || event.shiftKey || !event.target.matches("input")) return;
    event.preventDefault();
    const button = card.querySelector("button");
    button.focus();
    button.click();
  }
  card.addEventListener("keydown", lockIn, { capture: true });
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
  el.classList.add("edumetrics-view");
  el.innerHTML = model.get("html");
  const widgets = await Promise.all(model.get("controls").map((id) => model.widget_manager.get_model(id)));
  let stop;
  // A view is made first and joins its lab or card afterwards, which gives it a size.
  const arrival = new ResizeObserver(() => {
    const parent = el.closest(".edumetrics-lab, .edumetrics-guess, .edumetrics-opener");
    if (!parent) return;
    arrival.disconnect();
    if (parent.matches(".edumetrics-lab")) stop = runLive(parent, model, widgets, setupOf(el));
    else if (parent.matches(".edumetrics-guess")) pressOnEnter(parent);
    else stop = guardUploads(parent, widgets[0], model.get("most_bytes"), el);
  });
  arrival.observe(el);
  return () => (arrival.disconnect(), stop?.());
}

export default { render };

// ---- On a page with no kernel

const unzipped = {}; // by address, since two labs may have the same frames

async function unzip(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).json();
}

async function unpack(addresses, twinFrame) {
  const stored = (unzipped[addresses.frames] ??= await unzip(addresses.frames));
  const statuses = addresses.statuses ? await unzip(addresses.statuses) : {};
  if (stored.twin) return { frameAt: (places) => twinFrame(stored, places) };
  const { grid, frames, pieces } = stored;
  function frameAt(places) {
    if (!(places in frames)) return null;
    const goal = statuses[places] ?? "";
    const [[summary], ...panels] = frames[places].map((numbers) => numbers.map((number) => pieces[number]));
    return { summary, goal, panels: panels.map(([still, description, ...rest]) => ({ still, description, moving: rest.join("") })) };
  }
  return { grid, frameAt };
}

// A browser's own slider jumps to a finger that only meant to scroll, so the track around it takes the pointer.
function slideOn(track, moveTo) {
  const THUMB = 16;
  let landed, isSliding;
  function follow(event) {
    const { left, width } = track.getBoundingClientRect();
    moveTo(Math.min(1, Math.max(0, (event.clientX - left - THUMB / 2) / (width - THUMB))));
  }
  track.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    [landed, isSliding] = [event, event.pointerType === "mouse"];
    track.setPointerCapture(event.pointerId);
    if (!isSliding) return;
    event.preventDefault();
    track.firstChild.focus({ preventScroll: true, focusVisible: false });
    follow(event);
  });
  track.addEventListener("pointermove", (event) => landed && (isSliding ||= isSideways(landed, event)) && follow(event));
  track.addEventListener("lostpointercapture", () => (landed = null));
  track.addEventListener("click", (event) => event.target === track && !isSliding && follow(event));
}

// One step for a tap, and many while the button is held.
function stepOn(button, step) {
  let timer, hasRepeated;
  const repeat = () => ((hasRepeated = true), step(), (timer = setTimeout(repeat, 70)));
  button.addEventListener("pointerdown", (event) => {
    clearTimeout(timer);
    hasRepeated = false;
    if (!event.button) timer = setTimeout(repeat, 450);
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"]) button.addEventListener(end, () => clearTimeout(timer));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  button.addEventListener("click", () => (hasRepeated ? (hasRepeated = false) : step()));
}

// Starts at `settings`, by name, and tells `onFrame` of each frame shown. Labs that need `twinFrame` find it in twins.js.
export function playStored(lab, { twinFrame, settings, onFrame } = {}) {
  const setup = setupOf(lab);
  const paint = painter(lab);
  const read = () => inputs.map((input, at) => (setup.controls[at].uneven ? setup.controls[at].stops[input.value] : +input.value));
  const names = [...lab.querySelectorAll(".edumetrics-control")].map((each) => each.querySelector("input").name);
  const inputs = names.map((name) => lab.elements[name]);
  const waiting = lab.querySelector(".edumetrics-loading");
  let recording, isLoading, direction;

  function set(state) {
    inputs.forEach((input, at) => {
      const { stops, uneven } = setup.controls[at];
      input.value = uneven ? placeOf(stops, state[at]) : state[at];
      if (input.type !== "range") return;
      input.ariaValueText = input.closest("div").lastChild.textContent = uneven ? state[at] : state[at].toFixed(input.dataset.places);
    });
  }

  // A state that was not stored moves to the nearest that was. An arrow key still gets its control one stop further.
  function write(state, pushed) {
    set(state);
    if (!recording) return report(lab, { behind: state.join() !== setup.start.join() }), load();
    let places = state.map((setting, at) => placeOf(setup.controls[at].stops, setting));
    let frame = recording.frameAt(places);
    if (!frame) {
      places = places.map((place, at) => {
        const onward = recording.grid[at].filter((kept) => inputs[at] !== pushed || (kept - place) * direction >= 0);
        return onward[placeOf(onward, place)];
      });
      set(places.map((place, at) => setup.controls[at].stops[place]));
      frame = recording.frameAt(places);
    }
    paint(frame);
    report(lab, { behind: false });
    onFrame?.(Object.fromEntries(read().map((setting, at) => [names[at], setting])));
  }

  async function load() {
    if (isLoading) return;
    [isLoading, waiting.hidden] = [true, false];
    try {
      recording = await unpack(lab.dataset, twinFrame);
      lab.classList.add("live");
      write(read());
    } catch {
      const problem =
        location.protocol === "file:" && !lab.dataset.frames.startsWith("data:")
          ? "The sliders need this page to come from a web server, and it was opened as a file."
          : "This lab could not be loaded, so its picture has not moved. Move a control to try again.";
      report(lab, { behind: true, problem });
      isLoading = false;
    }
    waiting.hidden = true;
  }

  lab.addEventListener("keydown", ({ key }) => (direction = /Right|Up/.test(key) - /Left|Down/.test(key)));
  lab.addEventListener("input", (event) => (write(read(), direction && event.target), (direction = 0)));
  inputs.forEach((input, at) => {
    if (input.type !== "range") return;
    const { stops } = setup.controls[at];
    const moveTo = (place) => place in stops && write(read().with(at, stops[place]), direction && input);
    slideOn(input.parentNode, (share) => ((direction = 0), moveTo(Math.round(share * (stops.length - 1)))));
    for (const button of input.closest("div").querySelectorAll("button")) {
      stepOn(button, () => moveTo(placeOf(stops, read()[at]) + (direction = +button.value)));
    }
  });
  lab.querySelector(".edumetrics-top").append(lab.querySelector(".edumetrics-goal"));
  equip(lab, setup, read, write);
  if (settings) write(setup.controls.map(({ stops }, at) => stops[placeOf(stops, settings[names[at]] ?? setup.start[at])]));
  new IntersectionObserver((seen) => seen.at(-1).isIntersecting && load(), { rootMargin: "200px" }).observe(lab);
}
