// ipywidgets gives its sliders no name, its switches no state, and Python no way to set either.
export function labelControls(box) {
  function addLabels() {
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
  addLabels();
  new MutationObserver(addLabels).observe(box, { subtree: true, childList: true, attributeFilter: ["class"] });
}
