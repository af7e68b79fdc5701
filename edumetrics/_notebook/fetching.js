// Asks the kernel for a lab's frames, and keeps them.

const MAX_FRAMES = 800; // kept in memory, for each lab
const TIMEOUT = 3000; // milliseconds before a silent kernel is reported

// Holds the frames seen so far. At most one request is out for the frame needed now, and one for those ahead.
export function frameSupply(model, onChange) {
  const frames = new Map();
  const stills = {}; // the layers that do not move, which the kernel sends only once
  const asked = {}; // for each kind of request that is out, when its drawing should be done
  const view = Math.random(); // tells our replies from those for another view of the same lab
  let lag = 0; // what a request costs beyond its drawing
  let timeout;
  const supply = { frames, silent: false, isAsking: (kind) => kind in asked };

  supply.giveUp = () => {
    supply.silent = true;
    delete asked.now;
    onChange({ kind: "silence", frames: [] });
  };
  supply.ask = (kind, states) => {
    // A batch delays the next request, so we allow a long one only on a slow connection.
    const milliseconds = Math.min(80, Math.max(12, lag / 2));
    asked[kind] = performance.now() + milliseconds;
    if (kind === "now") timeout = setTimeout(supply.giveUp, TIMEOUT);
    model.send({ view, kind, states, milliseconds, stills: Object.keys(stills) });
  };
  model.on("msg:custom", (reply) => {
    if (reply.view !== view) return;
    if (reply.kind === "ahead") lag = performance.now() - (asked.ahead ?? 0);
    else clearTimeout(timeout);
    delete asked[reply.kind];
    delete asked.ahead; // the kernel answers in order, so if that is still out it was lost
    supply.silent = false;
    Object.assign(stills, reply.stills);
    for (const frame of reply.frames) {
      for (const panel of frame.panels ?? []) panel.still = stills[panel.still];
      frames.set(frame.state.join(), frame);
      if (frames.size > MAX_FRAMES) frames.delete(frames.keys().next().value);
    }
    onChange(reply);
  });
  return supply;
}
