// The Full screen button. Where a page may not go full screen, as on an iPhone, the lab fills the window.
export function offerFullScreen(lab) {
  const button = lab.querySelector(".edumetrics-enlarge");
  const setLarge = (isLarge) => (button.ariaPressed = lab.classList.toggle("edumetrics-large", isLarge));
  button.addEventListener("click", () => {
    const isLarge = lab.classList.contains("edumetrics-large");
    if (document.fullscreenEnabled) return isLarge ? document.exitFullscreen() : lab.requestFullscreen();
    if (!lab.showPopover) return setLarge(!isLarge); // before Safari 17
    if (isLarge) return lab.hidePopover();
    lab.popover = "auto"; // which lies over everything else, and closes with Esc
    lab.showPopover();
  });
  lab.addEventListener("fullscreenchange", () => setLarge(lab.matches(":fullscreen")));
  lab.addEventListener("toggle", () => {
    if (!lab.popover) return;
    if (!setLarge(lab.matches(":popover-open"))) lab.popover = null;
  });
}
