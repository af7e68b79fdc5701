// A widget's view is made first, and put into its parent afterwards, which gives it a size.
// Calls `start(parent)` at that moment. Both `start` and this function return a function that undoes their work.
export function whenPlacedIn(parentSelector, element, start) {
  let stop;
  const observer = new ResizeObserver(() => {
    const parent = element.closest(parentSelector);
    if (!parent) return;
    observer.disconnect();
    stop = start(parent);
  });
  observer.observe(element);
  return () => {
    observer.disconnect();
    stop?.();
  };
}
