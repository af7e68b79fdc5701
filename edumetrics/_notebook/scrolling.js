// Brings feedback into view after a tap.
const DOUBLE_TAP = 500; // milliseconds
let scrollTimer;

// If the page moved at once, the second half of a double tap would press another button.
export function scrollAfterTap(feedback) {
  const position = () => feedback.getBoundingClientRect().top;
  const before = position();
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(() => {
    const readerHasScrolled = position() !== before;
    if (!readerHasScrolled) feedback.scrollIntoView({ block: "nearest" });
  }, DOUBLE_TAP);
}
