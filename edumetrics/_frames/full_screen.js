// The Full screen button. Where a page may not go full screen, as on an iPhone, the lab fills the window.
export function offerFullScreen(lab) {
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
